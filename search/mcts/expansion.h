// Node expansion: turns a net's policy logits into edges with priors, by progressive widening.
#pragma once

#include "search/evaluator.h"
#include "search/mcts/graph.h"
#include "search/mcts/puct.h"

namespace tengen {

struct Expansion {
  const PointSet& moves;
  // The moves that make or stop a threat. A first expansion may leave this empty, since it sets
  // `omitted_prior` high enough for the node to be widened for them.
  const PointSet& threats;
  bool is_root;
};

// Gives `node` edges for the likeliest of the moves that have none yet, in order of prior, or for
// all of them if it is the root.
void expand(Graph& graph, Node& node, const Expansion& expansion, const Evaluation& evaluation,
            const PuctSettings& settings);

}  // namespace tengen
