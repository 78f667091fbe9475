// Hex as a game of your own: tengen train --game plugin:build/libhex.so
#include <tengen/game.h>

#include <array>

namespace {

using namespace tengen::game_v1;

constexpr int kSide = 7;
constexpr int kCells = kSide * kSide;
constexpr std::array<Point, 6> kNeighbours = {{{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}}};

// Only the chain of the last stone can have joined two sides.
Outcome outcome(const Grid& grid) {
  const Stone mover = grid.at(grid.last);
  std::array<Point, kCells> chain = {grid.last};
  std::array<std::array<bool, kSide>, kSide> in_chain{};
  in_chain[grid.last.x][grid.last.y] = true;
  bool touches_near_side = false;
  bool touches_far_side = false;
  for (int next = 0, length = 1; next < length; ++next) {
    const Point stone = chain[next];
    const int progress = mover == Stone::Black ? stone.y : stone.x;
    touches_near_side |= progress == 0;
    touches_far_side |= progress == kSide - 1;
    for (const Point step : kNeighbours) {
      const Point neighbour = {stone.x + step.x, stone.y + step.y};
      if (grid.at(neighbour) != mover || in_chain[neighbour.x][neighbour.y]) continue;
      in_chain[neighbour.x][neighbour.y] = true;
      chain[length++] = neighbour;
    }
  }
  if (!touches_near_side || !touches_far_side) return Outcome::Unfinished;
  return mover == Stone::Black ? Outcome::BlackWins : Outcome::WhiteWins;
}

}  // namespace

void tengen_game_v1(Game* game) {
  game->name = "hex";
  game->summary = "Black must join the top to the bottom, and White the left to the right.";
  game->width = kSide;
  game->height = kSide;
  game->symmetries = kHalfTurn;
  game->is_hexagonal = true;
  game->outcome = outcome;
}
