// A game of your own for Tengen: two players place stones on a grid, and the stones stay. Fill in
// one Game, build it as a shared library, and pass `--game plugin:PATH`. What this header declares
// keeps working in later releases. A game that captures or moves stones needs board_game.h instead.
//
// The functions are called from several threads at once, and for positions in any order. So each
// must depend on its arguments alone. `tengen check` finds most mistakes.
#pragma once

#include <cstdint>

namespace tengen::game_v1 {

enum class Stone : std::uint8_t { None, Black, White };

// The column from the left and the row from the bottom, both from 0.
struct Point {
  int x = 0;
  int y = 0;
};

struct Grid {
  int width;
  int height;
  // The stones run row by row, from the bottom.
  const Stone* stones;
  // The newest stone. On the empty board it is off the grid.
  Point last;

  bool contains(Point point) const {
    return point.x >= 0 && point.x < width && point.y >= 0 && point.y < height;
  }
  // Returns Stone::None off the grid.
  Stone at(Point point) const {
    return contains(point) ? stones[point.y * width + point.x] : Stone::None;
  }
};

enum class Outcome : std::uint8_t { Unfinished, BlackWins, WhiteWins, Draw };

// The ways to turn or mirror a board that change nothing in a game. No colours are swapped.
enum Symmetries : std::uint8_t {
  kLeftRightMirror = 1 << 1,
  kTopBottomMirror = 1 << 2,
  kHalfTurn = 1 << 3,
  // The rest need a square board.
  kRisingDiagonalMirror = 1 << 4,
  kQuarterTurns = 1 << 5 | 1 << 6,
  kFallingDiagonalMirror = 1 << 7,
  kAllSymmetries = 0xFE,
};

struct Game {
  // The name has up to 32 of a-z, 0-9, - and _. Nets, runs and records know the game by this and
  // its size, so give changed rules a new name.
  const char* name = nullptr;
  // The rule in a sentence or two, for people who play it.
  const char* summary = nullptr;
  // Each side is from 3 to 22 points.
  int width = 0;
  int height = 0;
  // Any of the Symmetries, joined by |. Training uses them for data augmentation.
  unsigned symmetries = 0;
  // Draws each row half a point to the right of the one below, so that a point has six neighbours.
  bool is_hexagonal = false;

  // Called after each stone. If it says Unfinished and the next side has no move, that is a draw.
  Outcome (*outcome)(const Grid& grid) = nullptr;
  // Whether `mover` may play on this empty point. Without it, every one is legal.
  bool (*is_legal)(const Grid& grid, Stone mover, Point point) = nullptr;
  // Who is next after the last stone, for a game with passes or extra moves. Without it the sides
  // take turns. Black always begins.
  Stone (*next_mover)(const Grid& grid) = nullptr;
};

}  // namespace tengen::game_v1

// Your library defines this, and Tengen calls it once. The texts must stay valid.
extern "C" [[gnu::visibility("default")]] void tengen_game_v1(tengen::game_v1::Game* game);
