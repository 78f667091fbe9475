// AlphaZero's rule for choosing the edge to explore (Silver et al., 2018), and its root noise.
#pragma once

#include "search/mcts/graph.h"
#include "support/random.h"

namespace tengen {

struct PuctSettings {
  float exploration = 1.5F;
  // An unvisited move is assumed to be this much worse than its position.
  float first_play_reduction = 0.2F;
};

// The index of the edge to follow, or `edges.size()` if a move without an edge is due. Proven
// losses are never chosen, and pending simulations count as losses.
int select_puct(const Node& node, std::span<const Edge> edges, const PuctSettings& settings);

// Mixes a Dirichlet sample into the priors. `concentration` is the sum of its parameters.
void add_dirichlet_noise(std::span<Edge> edges, float share, float concentration, Random& random);

}  // namespace tengen
