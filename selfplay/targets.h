// The training targets: the policy from a search, and the value from the rest of the game.
#pragma once

#include <vector>

#include "search/mcts/search.h"
#include "selfplay/game_record.h"

namespace tengen {

// A probability for each of the root's edges: uniform over the best moves if the result is proven,
// otherwise visit counts or Gumbel's improved policy. A lost position gets an empty list.
std::vector<float> policy_target(const Node& root, std::span<const Edge> edges, RootPolicy policy);

// The root's value if play follows `policy`. Unlike the node's own mean, it is not dragged down
// by the moves that were only explored.
float searched_value(const Node& root, std::span<const Edge> edges, std::span<const float> policy);

// The value target of each search, for its side to move: the TD(lambda) return over the searches'
// values, with `result_weight` as lambda, so 1 gives the game's result. A game that was cut off
// takes its last search's value as its result.
std::vector<float> value_targets(const Rules& rules, const GameRecord& game, float result_weight);

}  // namespace tengen
