// What the net is taught: the policy from a search, and the value from the rest of the game.
#pragma once

#include <vector>

#include "search/mcts/search.h"
#include "selfplay/game_record.h"

namespace tengen {

// A probability for each of the root's edges: even over the best moves if the result is proven,
// otherwise visit counts or Gumbel's improved policy. A lost position gets an empty list.
std::vector<float> policy_target(const Node& root, std::span<const Edge> edges, RootPolicy policy);

// The root's value if play follows `policy`. Unlike the node's own mean, it is not dragged down
// by the moves that were only explored.
float searched_value(const Node& root, std::span<const Edge> edges, std::span<const float> policy);

// For each search of the game, the target for its side to move: the result, blended backwards with
// the searches' values. With `result_weight` 1 it is the result alone. A game that was cut off has
// its last search's value for a result.
std::vector<float> value_targets(const Rules& rules, const GameRecord& game, float result_weight);

}  // namespace tengen
