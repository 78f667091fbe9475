#include "search/mcts/gumbel.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "search/mcts/prefetch.h"

namespace tengen {
namespace {

// The completed Q-value of an unvisited move is this much below the mixed value. Otherwise the
// root's policy temperature would raise all such moves, generation after generation.
constexpr float kUnvisitedReduction = 0.45F;

// How many logits a unit of value is worth: the paper's sigma, for values from -1 to 1.
float value_scale(std::span<const Edge> edges) {
  const std::uint32_t most_visits = std::ranges::max(edges, {}, &Edge::visits).visits;
  return 0.2F * static_cast<float>(50 + std::min(most_visits, 50U));
}

// The paper's v_mix: the net's value, mixed with the Q-values of the visited moves.
float mixed_value(const Node& root, std::span<const Edge> edges) {
  float visits = 0;
  float prior = 0;
  float sum = 0;
  for (const Edge& edge : edges) {
    if (edge.visits == 0) continue;
    visits += static_cast<float>(edge.visits);
    prior += edge.prior;
    sum += edge.prior * edge.value;
  }
  return visits == 0 ? root.own_value : (root.own_value + visits * sum / prior) / (1 + visits);
}

}  // namespace

void GumbelRoot::start(std::span<const Edge> edges, int candidates, int simulations,
                       Random& random) {
  entries_.clear();
  for (int edge = 0; edge < std::ssize(edges); ++edge) {
    entries_.push_back({edge, random.gumbel() + std::log(edges[edge].prior)});
  }
  std::ranges::sort(entries_, std::greater(), &Entry::noisy_logit);
  contenders_ = std::clamp(simulations, 1, std::min(candidates, static_cast<int>(edges.size())));
  simulations_left_ = simulations;
  plan_round();
}

void GumbelRoot::plan_round() {
  const int rounds = std::max<int>(1, std::bit_width(contenders_ - 1U));
  left_in_round_ = contenders_ * std::max(1, simulations_left_ / (rounds * contenders_));
}

void GumbelRoot::drop_losses(std::span<const Edge> edges) {
  const auto loses = [&](const Entry& entry) { return edges[entry.edge].proof.is_loss(); };
  const auto lost = std::count_if(entries_.begin(), entries_.begin() + contenders_, loses);
  if (lost == 0) return;
  std::erase_if(entries_, loses);
  contenders_ = std::max(contenders_ - static_cast<int>(lost), 1);
}

void GumbelRoot::rank(std::span<const Edge> edges) {
  const float scale = value_scale(edges);
  const auto score = [&](const Entry& entry) {
    const Edge& edge = edges[entry.edge];
    return entry.noisy_logit + scale * (edge.visits > 0 ? edge.value : -1);
  };
  std::ranges::sort(entries_.begin(), entries_.begin() + contenders_, std::greater(), score);
}

int GumbelRoot::next(std::span<const Edge> edges) {
  drop_losses(edges);
  if (left_in_round_ == 0) {
    rank(edges);
    contenders_ = std::min(contenders_, std::max(2, contenders_ / 2));
    plan_round();
  }
  --simulations_left_;
  return entries_[--left_in_round_ % contenders_].edge;
}

int GumbelRoot::likely_next() const {
  return entries_[(left_in_round_ + contenders_ - 1) % contenders_].edge;
}

void GumbelRoot::prefetch() const { prefetch_bytes(entries_.data(), contenders_ * sizeof(Entry)); }

int GumbelRoot::winner(std::span<const Edge> edges) {
  drop_losses(edges);
  rank(edges);
  return entries_.front().edge;
}

std::vector<float> improved_policy(const Node& root, std::span<const Edge> edges) {
  const float scale = value_scale(edges);
  const float unvisited = mixed_value(root, edges) - kUnvisitedReduction;
  std::vector<float> policy;
  policy.reserve(edges.size());
  float total = 0;
  for (const Edge& edge : edges) {
    const float value = edge.visits > 0 ? edge.value : unvisited;
    policy.push_back(edge.proof.is_loss() ? 0 : edge.prior * std::exp(scale * value));
    total += policy.back();
  }
  for (float& probability : policy) probability /= total;
  return policy;
}

}  // namespace tengen
