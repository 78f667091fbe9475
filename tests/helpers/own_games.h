// Games as users would write them, added without a library.
#pragma once

#include <utility>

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

// The kings that each side has captured.
struct Taken {
  std::array<int, 2> kings;
};

// It uses all that a board game may. Each side has two kings in opposite corners, which step along
// rows and columns and capture where they land. A side may pass after it has captured one king, and
// wins with the second.
inline game_v2::Game kings(game_v2::Repetition repetition = game_v2::Repetition::ThirdDraws) {
  using namespace game_v2;
  using game_v2::Point;
  static constexpr std::array<Point, 4> kSteps = {{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
  static constexpr auto kTaken = [](const State& state, Stone side) {
    return state.recall<Taken>().kings[side == Stone::White ? 1 : 0];
  };
  return {.name = "kings",
          .width = 4,
          .height = 4,
          .symmetries = kHalfTurn | kRisingDiagonalMirror | kFallingDiagonalMirror,
          .look = game_v2::Look::Squares,
          .displacements = kSteps.data(),
          .displacement_count = kSteps.size(),
          .has_pass = true,
          .repetition = repetition,
          .start =
              [](State& state) {
                for (const int x : {0, 3}) {
                  state.set({x, x}, Stone::Black);
                  state.set({x, 3 - x}, Stone::White);
                }
              },
          .legal_moves =
              [](const State& state, game_v2::MoveList& moves) {
                if (kTaken(state, state.to_move) > 0) moves.add(Move::pass());
                for (int cell = 0; cell < 16; ++cell) {
                  const Point from = {cell % 4, cell / 4};
                  for (const Point step : kSteps) {
                    const Point to = {from.x + step.x, from.y + step.y};
                    if (state.at(from) == state.to_move && state.contains(to) &&
                        state.at(to) != state.to_move)
                      moves.add({from, to});
                  }
                }
              },
          .play =
              [](State& state, Move move) {
                const Stone mover = std::exchange(state.to_move, opponent_of(state.to_move));
                if (move.is_pass()) return;
                auto taken = state.recall<Taken>();
                taken.kings[mover == Stone::White ? 1 : 0] +=
                    state.at(move.to) != Stone::None ? 1 : 0;
                state.remember(taken);
                state.set(move.from, Stone::None);
                state.set(move.to, mover);
                if (kTaken(state, mover) == 2) state.outcome = game_v2::win_for(mover);
              },
          .score = kTaken,
          .label = [](const State&, Point) { return 'K'; },
          .extra_planes = 1,
          .planes = [](const State& state,
                       Point) { return kTaken(state, state.to_move) > 0 ? 1U : 0U; }};
}

}  // namespace tengen::own_games
