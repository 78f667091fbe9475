#include "search/mcts/puct.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <random>

namespace tengen {

int select_puct(const Node& node, std::span<const Edge> edges, const PuctSettings& settings) {
  const float spread = 1 - settings.taper * node.value * node.value;
  const float reach = settings.exploration * spread * std::sqrt(static_cast<float>(node.visits));
  const float first_play = node.value - settings.first_play_reduction * spread;
  const int count = static_cast<int>(edges.size());
  int best = count;
  float best_score = -std::numeric_limits<float>::infinity();
  // Of the untried edges only the first can be the best.
  for (int index = 0; index < std::min(node.tried + 1, count); ++index) {
    const Edge& edge = edges[index];
    // There is nothing more to learn of a proven draw either.
    if (edge.proof.is_known()) continue;
    const auto visits = static_cast<float>(edge.visits);
    const auto pending = static_cast<float>(edge.pending);
    float value = edge.visits > 0 ? edge.value : first_play;
    if (edge.pending > 0) value = (value * visits - pending) / (visits + pending);
    const float score = value + reach * edge.prior / (1 + visits + pending);
    if (score > best_score) {
      best_score = score;
      best = index;
    }
  }
  const bool can_widen = node.tried == count && node.omitted_prior > 0;
  return can_widen && first_play + reach * node.omitted_prior > best_score ? count : best;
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
