#include "search/mcts/expansion.h"

#include <Eigen/Core>
#include <algorithm>

namespace tengen {
namespace {

// A first expansion takes at most this many moves, and none far less likely than the best.
constexpr int kFirstEdges = 16;
constexpr float kLeastRelativePrior = 0.01F;
// Keeps every prior above zero, which a node's omitted_prior and Gumbel's logarithms rely on.
constexpr float kLeastRelativeLogit = -13;
// Of a move that the net does not rate: just below any that it does.
constexpr float kUnratedWeight = 1e-6F;

}  // namespace

void expand(Graph& graph, Node& node, const PointSet& moves, const Evaluation& evaluation,
            float sharpness, bool everything) {
  // Eigen aligns its own arrays, so the order of the sum does not depend on addresses.
  using Floats = Eigen::Array<float, Eigen::Dynamic, 1, 0, kMaxPoints>;
  const Eigen::Map<const Eigen::ArrayXf> logits(evaluation.logits.data(), evaluation.rated.size());
  const float most = logits.size() == 0 ? 0 : logits.maxCoeff();
  const Floats weights = ((logits - most) * sharpness).max(kLeastRelativeLogit).exp();
  const PointSet unrated = moves - evaluation.rated;
  const float scale = 1 / (weights.sum() + kUnratedWeight * static_cast<float>(unrated.size()));

  PointSet present;
  for (const Edge& edge : graph.edges(node)) present.insert(edge.move);
  const bool takes_any = everything || node.edge_count > 0 || evaluation.rated.empty();
  const float least = takes_any ? 0 : kLeastRelativePrior;
  // Positive floats sort as their bits do, so a weight and its move sort as one integer.
  InlineVector<std::uint64_t, kMaxPoints> ranked;
  float omitted = 0;
  const auto consider = [&](Point move, float weight) {
    if (weight < least) {
      omitted = std::max(omitted, weight);
    } else if (!present.contains(move)) {
      ranked.push_back(std::uint64_t{std::bit_cast<std::uint32_t>(weight)} << 32 | move.slot());
    }
  };
  int index = 0;
  for (const Point move : evaluation.rated) consider(move, weights[index++]);
  for (const Point move : unrated) {
    consider(move, kUnratedWeight);
    if (!takes_any) break;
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
