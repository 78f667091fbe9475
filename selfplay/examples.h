// Positions and targets as dense arrays for other tools, with cells in the order of Rules::cell.
#pragma once

#include "model/plan/sample.h"
#include "selfplay/game_record.h"

namespace tengen {

// The input planes, indexed [plane][cell].
std::vector<std::uint8_t> example_planes(const Position& position);

// Both arrays have an entry for each search of the game. A policy is in the order of
// `policy_index`, and a lost position's is all zeros.
std::vector<std::uint8_t> example_planes(const Rules& rules, const GameRecord& game);
std::vector<float> example_policies(const Rules& rules, const GameRecord& game);

}  // namespace tengen
