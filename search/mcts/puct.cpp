#include "search/mcts/puct.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <random>

namespace tengen {
namespace {

// This offset makes every score positive.
constexpr float kScoreOffset = 4;
// c_puct grows with the logarithm of a node's visits, counted in this unit.
constexpr float kVisitsPerUnit = 100;

class PuctScorer {
 public:
  PuctScorer(const Node& node, const PuctSettings& settings) {
    // The visits that a node had before it was recycled did not go to its present edges.
    const auto visits =
        static_cast<float>(node.visits - node.own_visits + std::min(node.own_visits, 1U));
    // A float's bits approximate its binary logarithm.
    const float doublings =
        static_cast<float>(std::bit_cast<std::int32_t>(1 + visits / kVisitsPerUnit)) * 0x1p-23F -
        127;
    const float taper_factor = 1 - settings.taper * node.value * node.value;
    exploration_scale_ =
        (settings.exploration + settings.growth * doublings) * taper_factor * std::sqrt(visits);
    fpu_value_ = node.value - settings.fpu_reduction * taper_factor;
  }

  float operator()(const Edge& edge) const {
    const auto visits = static_cast<float>(edge.visits);
    const float value = edge.visits > 0 ? edge.value : fpu_value_;
    if (edge.virtual_losses == 0)
      return kScoreOffset + value + exploration_scale_ * edge.prior / (1 + visits);
    // Virtual loss: each simulation in flight counts as a visit with the value -1.
    const auto virtual_losses = static_cast<float>(edge.virtual_losses);
    return kScoreOffset + (value * visits - virtual_losses) / (visits + virtual_losses) +
           exploration_scale_ * edge.prior / (1 + visits + virtual_losses);
  }

 private:
  float exploration_scale_;
  float fpu_value_;
};

// Positive floats sort as their bits do, so a score and its index sort as one integer. That needs
// no branch, and none could be predicted.
std::uint64_t rank_of(float score, int index) {
  return std::uint64_t{std::bit_cast<std::uint32_t>(score)} << 32 | (0xFFFF - index);
}

// The index of the best edge, and the score of the second best.
std::pair<int, float> best_two(const Node& node, std::span<const Edge> edges,
                               const PuctScorer& score) {
  const int count = static_cast<int>(edges.size());
  const bool can_widen = node.tried == count && node.omitted_prior > 0;
  std::uint64_t best =
      rank_of(can_widen ? score({.move = {}, .prior = node.omitted_prior}) : 0, count);
  std::uint64_t second = 0;
  // Of the untried edges only the first can be the best.
  for (int index = 0, end = std::min(node.tried + 1, count); index < end; ++index) {
    // There is nothing more to learn of a proven draw either.
    if (edges[index].proof.is_known()) continue;
    const std::uint64_t rank = rank_of(score(edges[index]), index);
    second = std::max(second, std::min(rank, best));
    best = std::max(best, rank);
  }
  return {0xFFFF - static_cast<int>(best & 0xFFFF),
          std::bit_cast<float>(static_cast<std::uint32_t>(second >> 32))};
}

}  // namespace

int select_puct(const Node& node, std::span<const Edge> edges, const PuctSettings& settings) {
  return best_two(node, edges, PuctScorer(node, settings)).first;
}

int select_puct_cached(Node& node, std::span<const Edge> edges, const PuctSettings& settings) {
  const PuctScorer score(node, settings);
  if (may_skip_scan(node) && node.cached_best < node.tried) {
    const Edge& cached_best = edges[node.cached_best];
    if (!cached_best.proof.is_known() && score(cached_best) > node.runner_up_score)
      return node.cached_best;
  }
  const auto [best, runner_up_score] = best_two(node, edges, score);
  // The next untried edge was not looked at, and may be the rival.
  node.cached_best = best < node.tried ? static_cast<std::uint16_t>(best) : Node::kNoCachedBest;
  node.runner_up_score = runner_up_score;
  return best;
}

void add_dirichlet_noise(std::span<Edge> edges, float share, float concentration, Random& random) {
  std::gamma_distribution<double> gamma(concentration / static_cast<double>(edges.size()));
  InlineVector<double, kMaxPoints> draws;
  double total = std::numeric_limits<double>::min();
  for (std::size_t index = 0; index < edges.size(); ++index) {
    draws.push_back(gamma(random));
    total += draws.back();
  }
  for (int index = 0; index < draws.size(); ++index) {
    edges[index].prior =
        std::lerp(edges[index].prior, static_cast<float>(draws[index] / total), share);
  }
}

}  // namespace tengen
