// Proves a position's result: exactly on a small board, and otherwise by fours and threats.
#pragma once

#include "search/player.h"

namespace tengen {

struct Solution {
  // For the side to move; unknown if the budget ran out or there is no forcing line.
  Proof proof;
  // Of a win or a loss: both sides' stones up to the winning one.
  std::vector<Point> line{};
  std::int64_t nodes = 0;
};

Solution solve(const Position& position, const Budget& budget);

}  // namespace tengen
