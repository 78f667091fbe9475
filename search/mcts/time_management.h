// Time management: how long to search a move, judged from the root's edges during the search.
#pragma once

#include "search/mcts/node.h"

namespace tengen {

// The time that this search should take, in even shares of the clock. It is more while the best
// move has rivals, and less when the game is decided or few `turns` have been played.
double time_factor(std::span<const Edge> edges, const Edge& best, int turns);

// Whether this many more simulations could put another move ahead of `best` (smart pruning).
bool can_be_overtaken(std::span<const Edge> edges, const Edge& best, double simulations,
                      float value_weight);

}  // namespace tengen
