#include "search/mcts/node.h"

namespace tengen {

void recompute_statistics(Node& node, std::span<const Edge> edges) {
  std::uint32_t visits = node.own_visits;
  std::uint32_t weight = visits;
  float sum = static_cast<float>(weight) * node.own_value;
  Proof best = node.refuted;
  int proven = 0;
  for (const Edge& edge : edges.first(node.tried)) {
    visits += edge.visits;
    best = std::max(best, edge.proof);
    proven += static_cast<int>(edge.proof.is_known());
    // A move that is known to lose will not be played, so it does not lower the mean.
    const std::uint32_t share = edge.proof.is_loss() ? 0 : edge.visits;
    weight += share;
    sum += static_cast<float>(share) * edge.value;
  }
  node.visits = visits;
  node.weight = weight;
  if (best.is_win() || (proven == node.edge_count && node.omitted_prior == 0)) node.proof = best;
  node.can_draw = best.is_draw();
  node.value =
      node.proof.is_known() ? node.proof.value() : sum / static_cast<float>(std::max(weight, 1U));
  if (node.can_draw) node.value = std::max(node.value, 0.0F);
}

void add_visit(Node& node, std::span<Edge> edges, int index, float value, Proof proof) {
  Edge& edge = edges[index];
  const float earlier_visits = static_cast<float>(edge.visits++);
  const float change = value - edge.value;
  // The edge may have been proven while this simulation was in flight.
  if (proof.is_known() || !edge.proof.is_known()) {
    edge.value = value;
    edge.proof = proof;
  }
  if (!may_skip_scan(node) || edge.proof.is_known() || node.proof.is_known() || node.can_draw)
    return recompute_statistics(node, edges);
  ++node.visits;
  node.value += (earlier_visits * change + value - node.value) / static_cast<float>(++node.weight);
}

}  // namespace tengen
