// Positions and targets as dense arrays for other tools, with cells in the order of Rules::cell.
#pragma once

#include <algorithm>

#include "model/plan/sample.h"
#include "selfplay/game_record.h"

namespace tengen {

// Sets the ones of the input planes, which are indexed [plane][cell] and begin as zeros.
template <class Number>
void write_planes(const Observation& seen, const Rules& rules, Number* plane) {
  const auto add = [&](const PointSet& points) {
    for (const Point point : points) plane[rules.cell(point)] = 1;
    plane += rules.area();
  };
  for (const PointSet* points : {&seen.own, &seen.opponent, &seen.forbidden}) add(*points);
  plane = std::fill_n(plane, rules.area(), static_cast<Number>(seen.phase));
  std::ranges::for_each(seen.extra, add);
}

std::vector<std::uint8_t> example_planes(const Position& position);

// Both arrays have an entry for each search of the game. A policy is in the order of
// `policy_index`, and a lost position's is all zeros.
std::vector<std::uint8_t> example_planes(const Rules& rules, const GameRecord& game);
std::vector<float> example_policies(const Rules& rules, const GameRecord& game);

}  // namespace tengen
