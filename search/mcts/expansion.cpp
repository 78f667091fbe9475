#include "search/mcts/expansion.h"

#include <Eigen/Core>
#include <algorithm>
#include <utility>

namespace tengen {
namespace {

// A first expansion takes at most this many moves, and none far less likely than the best.
constexpr int kFirstEdges = 12;
constexpr float kMinRelativePrior = 0.02F;
// Keeps every prior above zero, which a node's omitted_prior and Gumbel's logarithms rely on.
constexpr float kLeastRelativeLogit = -13;
// The weight of a move that the net has no logit for, which is just below any other.
constexpr float kUnratedWeight = 1e-6F;

}  // namespace

void expand(Graph& graph, Node& node, const Expansion& expansion, const Evaluation& evaluation,
            const PuctSettings& settings) {
  const PointSet& moves = expansion.moves;
  const bool expands_all = expansion.is_root;
  const float inverse_temperature =
      settings.inverse_temperature * (expansion.is_root ? 1 - settings.root_softness : 1);
  // Eigen aligns its own arrays, so the order of the sum does not depend on addresses.
  using Floats = Eigen::Array<float, Eigen::Dynamic, 1, 0, kMaxPoints>;
  const Eigen::Map<const Eigen::ArrayXf> logits(evaluation.logits.data(), evaluation.rated.size());
  const float max_logit = logits.size() == 0 ? 0 : logits.maxCoeff();
  const Floats weights =
      ((logits - max_logit) * inverse_temperature).max(kLeastRelativeLogit).exp();
  const PointSet unrated = moves - evaluation.rated;
  const float scale = 1 / (weights.sum() + kUnratedWeight * static_cast<float>(unrated.size()));

  // Positive floats sort as their bits do, so a weight and its move sort as one integer.
  InlineVector<std::uint64_t, kMaxPoints> ranked;
  const auto rank = [&](Point move, float weight) {
    ranked.push_back(std::uint64_t{std::bit_cast<std::uint32_t>(weight)} << 32 | move.slot());
  };
  float omitted = 0;
  int index = 0;
  if (expands_all || node.edge_count > 0 || evaluation.rated.empty()) {
    PointSet present;
    for (const Edge& edge : graph.edges(node)) present.insert(edge.move);
    const auto consider = [&](Point move, float weight) {
      if (present.contains(move)) return;
      rank(move,
           expansion.threats.contains(move) ? std::max(weight, settings.threat_prior) : weight);
    };
    for (const Point move : evaluation.rated) consider(move, weights[index++]);
    for (const Point move : unrated) consider(move, kUnratedWeight);
  } else {
    InlineVector<std::uint16_t, kMaxPoints + 1> likely;
    for (; index < weights.size(); ++index)
      likely.push_back_if(weights[index] >= kMinRelativePrior, static_cast<std::uint16_t>(index));
    auto move = evaluation.rated.begin();
    for (int reached = 0; const int wanted : likely) {
      move.skip(wanted - std::exchange(reached, wanted));
      rank(*move, weights[wanted]);
    }
    omitted = (weights < kMinRelativePrior).select(weights, 0).maxCoeff();
    if (likely.size() < moves.size())
      omitted = std::max({omitted, kUnratedWeight, settings.threat_prior});
  }
  const auto weight_of = [](std::uint64_t key) {
    return std::bit_cast<float>(static_cast<std::uint32_t>(key >> 32));
  };

  const int wanted = expands_all ? kMaxPoints : kFirstEdges + 2 * node.edge_count;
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
