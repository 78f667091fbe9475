// Positions and targets as dense arrays, for other people's nets and tools. Cells are in the order
// of Rules::cell.
#pragma once

#include "model/plan/sample.h"
#include "selfplay/game_record.h"

namespace tengen {

// [plane][cell]
std::vector<std::uint8_t> example_planes(const Position& position);

// These two have an entry for each search of the game. A lost position's policy is all zeros.
std::vector<std::uint8_t> example_planes(const Rules& rules, const GameRecord& game);
std::vector<float> example_policies(const Rules& rules, const GameRecord& game);

}  // namespace tengen
