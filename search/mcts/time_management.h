// How much of a game's clock a stone deserves, judged from the root's edges as its search goes on.
#pragma once

#include "search/mcts/node.h"

namespace tengen {

// The time that this search should have in all, as a multiple of an even share of the clock. It is
// more while moves are rivals, and less when one is clear, the game is decided, or few `turns` of
// either side have been played.
double deserved_share(std::span<const Edge> edges, const Edge& best, int turns);

// Whether so many more simulations could put another move ahead of `best`.
bool can_be_overtaken(std::span<const Edge> edges, const Edge& best, double simulations,
                      float value_weight);

}  // namespace tengen
