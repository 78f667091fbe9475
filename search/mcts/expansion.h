// Turning a net's logits into a node's edges.
#pragma once

#include "search/evaluator.h"
#include "search/mcts/graph.h"
#include "search/mcts/puct.h"

namespace tengen {

struct Expansion {
  const PointSet& moves;
  // Those of them that make or stop a threat. A node's first expansion need not name any: it leaves
  // room for them to be asked for.
  const PointSet& threats;
  bool is_root;
};

// Gives `node` edges for the likeliest of the moves that have none yet, in order of prior, or for
// all of them if it is the root.
void expand(Graph& graph, Node& node, const Expansion& expansion, const Evaluation& evaluation,
            const PuctSettings& settings);

}  // namespace tengen
