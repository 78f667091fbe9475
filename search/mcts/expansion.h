// Turning a net's logits into a node's edges.
#pragma once

#include "search/evaluator.h"
#include "search/mcts/graph.h"

namespace tengen {

// Gives `node` edges for the likeliest of `moves` that have none yet, in order of prior, or for
// all of them if `everything` is set. The logits are multiplied by `sharpness`.
void expand(Graph& graph, Node& node, const PointSet& moves, const Evaluation& evaluation,
            float sharpness, bool everything);

}  // namespace tengen
