// Games as users would write them, added without a library.
#pragma once

#include "game/plugin/plugin.h"

namespace tengen::own_games {

using game_v1::Grid;
using game_v1::Outcome;
using game_v1::Stone;

inline int count(const Grid& grid, Stone stone, int from_row = 0, int rows = kMaxSide) {
  int stones = 0;
  for (int y = from_row; y < std::min(from_row + rows, grid.height); ++y) {
    for (int x = 0; x < grid.width; ++x) stones += grid.at({x, y}) == stone ? 1 : 0;
  }
  return stones;
}

// It uses all that a plugin may: a stone goes in the row or column of the last, one in a corner
// gives another move, and three in one row lose.
inline game_v1::Game rooks(int width = 4, int height = 3) {
  return {.name = "rooks",
          .width = width,
          .height = height,
          .symmetries = game_v1::kLeftRightMirror | game_v1::kTopBottomMirror | game_v1::kHalfTurn,
          .outcome =
              [](const Grid& grid) {
                const Stone mover = grid.at(grid.last);
                if (count(grid, mover, grid.last.y, 1) < 3) return Outcome::Unfinished;
                return mover == Stone::Black ? Outcome::WhiteWins : Outcome::BlackWins;
              },
          .is_legal =
              [](const Grid& grid, Stone, game_v1::Point point) {
                return !grid.contains(grid.last) || point.x == grid.last.x ||
                       point.y == grid.last.y;
              },
          .next_mover =
              [](const Grid& grid) {
                const bool again =
                    grid.last.x % (grid.width - 1) == 0 && grid.last.y % (grid.height - 1) == 0;
                return (grid.at(grid.last) == Stone::Black) == again ? Stone::Black : Stone::White;
              }};
}

}  // namespace tengen::own_games
