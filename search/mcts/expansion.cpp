#include "search/mcts/expansion.h"

#include <Eigen/Core>
#include <algorithm>

namespace tengen {
namespace {

// A first expansion takes at most this many moves, and none far less likely than the best.
constexpr int kFirstEdges = 16;
constexpr float kLeastRelativePrior = 0.01F;
// Keeps every prior above zero, which a node's omitted_prior and Gumbel's logarithms rely on.
constexpr float kLeastRelativeLogit = -30;

}  // namespace

void expand(Graph& graph, Node& node, const PointSet& moves, const Evaluation& evaluation,
            bool everything) {
  // Eigen aligns its own arrays, so the order of the sum does not depend on addresses.
  using Floats = Eigen::Array<float, Eigen::Dynamic, 1, 0, kMaxPoints>;
  const Eigen::Map<const Eigen::ArrayXf> logits(evaluation.logits.data(), moves.size());
  const Floats weights = (logits - logits.maxCoeff()).max(kLeastRelativeLogit).exp();
  const float scale = 1 / weights.sum();

  PointSet present;
  for (const Edge& edge : graph.edges(node)) present.insert(edge.move);
  const float least = everything || node.edge_count > 0 ? 0 : kLeastRelativePrior;
  // Positive floats sort as their bits do, so a weight and its move sort as one integer.
  InlineVector<std::uint64_t, kMaxPoints> ranked;
  float omitted = 0;
  int index = 0;
  for (const Point move : moves) {
    const float weight = weights[index++];
    if (weight < least) {
      omitted = std::max(omitted, weight);
    } else if (!present.contains(move)) {
      ranked.push_back(std::uint64_t{std::bit_cast<std::uint32_t>(weight)} << 32 | move.slot());
    }
  }
  const auto weight_of = [](std::uint64_t key) {
    return std::bit_cast<float>(static_cast<std::uint32_t>(key >> 32));
  };

  const int wanted = everything ? kMaxPoints : kFirstEdges + 2 * node.edge_count;
  if (ranked.size() > wanted) {
    std::ranges::nth_element(ranked, ranked.begin() + wanted, std::greater());
    omitted = weight_of(ranked[wanted]);
    ranked.truncate(wanted);
  }
  std::ranges::sort(ranked, std::greater());
  InlineVector<Edge, kMaxPoints> edges;
  for (const std::uint64_t key : ranked) {
    edges.push_back({.move = Point::from_slot(static_cast<int>(key & 0xFFFF)),
                     .prior = weight_of(key) * scale});
  }
  graph.add_edges(node, edges);
  node.omitted_prior = omitted * scale;
}

}  // namespace tengen
