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
// A policy counts as flat if its best move has no more than this.
constexpr float kFlatPrior = 0.25F;

// The compiler turns a loop over this many weights into a few vector instructions.
constexpr int kWeightBlock = 16;
static_assert(kWeightBlock > kFirstEdges);
using WeightBlock = std::array<float, kWeightBlock>;

// For each weight of `block`, how many of `weights` are greater.
std::array<int, kWeightBlock> count_greater(std::span<const float> weights,
                                            const WeightBlock& block) {
  std::array<int, kWeightBlock> counts{};
  for (const float weight : weights) {
#pragma GCC unroll 4
    for (int lane = 0; lane < kWeightBlock; ++lane) counts[lane] += weight > block[lane] ? 1 : 0;
  }
  return counts;
}

// A weight that more than kFirstEdges of `weights` reach, but usually not many more.
float first_edges_bound(std::span<const float> weights) {
  WeightBlock maxima{};
  for (; weights.size() >= kWeightBlock; weights = weights.subspan(kWeightBlock)) {
    for (int lane = 0; lane < kWeightBlock; ++lane)
      maxima[lane] = std::max(maxima[lane], weights[lane]);
  }
  const auto ranks = count_greater(maxima, maxima);
  // No weight is above 1, so adding 1 rules a lane out without a branch.
  float bound = 1;
  for (int lane = 0; lane < kWeightBlock; ++lane)
    bound = std::min(bound, maxima[lane] + static_cast<float>(ranks[lane] > kFirstEdges));
  return bound;
}

// Moves with their weights. They are sorted by counting ranks, since the branches of std::sort
// cannot be predicted.
class Candidates {
 public:
  // Moves must come in rising order of slot.
  void add(Point move, float weight) {
    moves_[count_] = move.slot();
    weights_[count_++] = weight;
  }

  // The edges are by falling weight, and then by falling slot.
  void sort_into(InlineVector<Edge, kMaxPoints>& edges, float scale) {
    std::fill_n(&weights_[count_], kWeightBlock, 0.0F);
    std::array<int, kMaxPoints + kWeightBlock> ranks;
    std::array<int, kMaxPoints + kWeightBlock> ties;
    for (int first = 0; first < count_; first += kWeightBlock) {
      WeightBlock block;
      std::copy_n(&weights_[first], kWeightBlock, block.begin());
      std::ranges::copy(count_greater(std::span(weights_).first(count_), block), &ranks[first]);
      std::fill_n(&ties[first], kWeightBlock, 0);
    }
    for (int index = 0; index < count_; ++index) edges.push_back({});
    for (int index = count_; index-- > 0;) {
      edges[ranks[index] + ties[ranks[index]]++] = {.move = Point::from_slot(moves_[index]),
                                                    .prior = weights_[index] * scale};
    }
  }

 private:
  int count_ = 0;
  std::array<int, kMaxPoints> moves_;
  std::array<float, kMaxPoints + kWeightBlock> weights_;
};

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

  Candidates candidates;
  float omitted = 0;
  int index = 0;
  if (expands_all || node.edge_count > 0 || evaluation.rated.empty()) {
    PointSet present;
    for (const Edge& edge : graph.edges(node)) present.insert(edge.move);
    for (const Point move : moves) {
      const float weight = evaluation.rated.contains(move) ? weights[index++] : kUnratedWeight;
      if (present.contains(move)) continue;
      candidates.add(move, expansion.threats.contains(move)
                               ? std::max(weight, settings.threat_prior)
                               : weight);
    }
  } else {
    // A flat policy has many more likely moves than need to be sorted.
    const float least =
        scale > kFlatPrior
            ? kMinRelativePrior
            : std::max(kMinRelativePrior,
                       first_edges_bound({weights.data(), weights.data() + weights.size()}));
    InlineVector<std::uint16_t, kMaxPoints + 1> likely;
    for (; index < weights.size(); ++index)
      likely.push_back_if(weights[index] >= least, static_cast<std::uint16_t>(index));
    auto move = evaluation.rated.begin();
    for (int reached = 0; const int wanted : likely) {
      move.skip(wanted - std::exchange(reached, wanted));
      candidates.add(*move, weights[wanted]);
    }
    omitted = (weights < kMinRelativePrior).select(weights, 0).maxCoeff();
    if (likely.size() < moves.size())
      omitted = std::max({omitted, kUnratedWeight, settings.threat_prior});
  }
  omitted *= scale;

  InlineVector<Edge, kMaxPoints> edges;
  candidates.sort_into(edges, scale);
  const int wanted = expands_all ? kMaxPoints : kFirstEdges + 2 * node.edge_count;
  if (edges.size() > wanted) omitted = edges[wanted].prior;
  edges.truncate(wanted);
  graph.add_edges(node, edges);
  node.omitted_prior = omitted;
}

}  // namespace tengen
