// Any two-player board game for Tengen: it may start with pieces on the board, move, flip and
// capture them, pass, keep a score and repeat positions. Fill in one Game, build it as a shared
// library, and pass `--game plugin:PATH`. What this header declares keeps working in later
// releases.
//
// The functions are called from several threads at once, and for positions in any order. So each
// must depend on its arguments alone. `tengen check` finds most mistakes.
#pragma once

#include <array>
#include <cstring>
#include <stdexcept>
#include <type_traits>

#include "game.h"

namespace tengen::game_v2 {

using game_v1::Outcome;
using game_v1::Point;
using game_v1::Stone;

using game_v1::kAllSymmetries;
using game_v1::kFallingDiagonalMirror;
using game_v1::kHalfTurn;
using game_v1::kLeftRightMirror;
using game_v1::kQuarterTurns;
using game_v1::kRisingDiagonalMirror;
using game_v1::kTopBottomMirror;

constexpr Stone opponent_of(Stone side) {
  return side == Stone::Black ? Stone::White : Stone::Black;
}
constexpr Outcome win_for(Stone side) {
  return side == Stone::Black ? Outcome::BlackWins : Outcome::WhiteWins;
}

struct Move {
  Point from;
  Point to;

  // A move that is one point, such as placing a stone.
  static constexpr Move at(Point point) { return {point, point}; }
  static constexpr Move pass() { return at({-1, -1}); }
  constexpr bool is_pass() const { return to.x < 0 && from.x < 0; }
};

// A whole position. Tengen copies it, so a game never has to undo a move.
struct State {
  int width;
  int height;
  Stone to_move;
  Outcome outcome;
  // The stones run row by row, from the bottom.
  std::array<Stone, std::size_t{22} * 22> stones;
  // For `recall` and `remember`. It begins as zeros.
  std::array<unsigned char, 256> memory;

  bool contains(Point point) const {
    return point.x >= 0 && point.x < width && point.y >= 0 && point.y < height;
  }
  // Returns Stone::None off the board.
  Stone at(Point point) const {
    return contains(point) ? stones[point.y * width + point.x] : Stone::None;
  }
  void set(Point point, Stone stone) {
    if (!contains(point))
      throw std::out_of_range("State::set was given a point off the board, such as a pass's");
    stones[point.y * width + point.x] = stone;
  }

  // Whatever else the game must know, such as captures or kings, is one struct of your own.
  // Positions count as the same only if that is the same too.
  template <class Memory>
  Memory recall() const {
    static_assert(sizeof(Memory) <= sizeof memory, "the memory has 256 bytes");
    Memory recalled;
    std::memcpy(static_cast<void*>(&recalled), memory.data(), sizeof recalled);
    return recalled;
  }
  template <class Memory>
  void remember(const Memory& changed) {
    static_assert(sizeof(Memory) <= sizeof memory, "the memory has 256 bytes");
    static_assert(std::has_unique_object_representations_v<Memory>,
                  "the memory must be whole numbers, with no padding between them");
    std::memcpy(memory.data(), &changed, sizeof changed);
  }
};

class MoveList {
 public:
  virtual void add(Move move) = 0;

 protected:
  ~MoveList() = default;
};

enum class Repetition : std::uint8_t {
  Allowed,
  // The game is drawn when a State occurs for the third time.
  ThirdDraws,
  // No move but a pass may lead to stones that have stood so before (positional superko).
  Forbidden,
};

enum class Look : std::uint8_t {
  Lines,     // stones on the crossings, as in Go
  Squares,   // light and dark, as in chess
  Discs,     // green, with the legal moves marked, as in Othello
  Hexagons,  // each row half a point to the right of the one below
};

struct Game {
  // The name has up to 32 of a-z, 0-9, - and _. Nets, runs and records know the game by this and
  // its size, so give changed rules or planes a new name.
  const char* name = nullptr;
  // The rule in a sentence or two, for people who play it.
  const char* summary = nullptr;
  // Each side is from 3 to 22 points.
  int width = 0;
  int height = 0;
  // Any of the symmetries, joined by |. They must hold for the start and the extra planes too.
  unsigned symmetries = 0;
  Look look = Look::Lines;

  // If pieces move, list each `to` minus `from` that a move can have, and {0, 0} if a move can also
  // be one point. The policy has a plane for each, and those can have 703 points together. A game
  // that needs more can make a move in two parts, by the same side.
  const Point* displacements = nullptr;
  int displacement_count = 0;
  bool has_pass = false;
  Repetition repetition = Repetition::Allowed;
  // Whether a side that has no legal move loses. Otherwise the score decides that game, as it does
  // one that reaches 722 moves. Without a score, such a game is drawn.
  bool loses_without_move = false;

  // Sets up the pieces. Without it the board begins empty. Black always moves first.
  void (*start)(State& state) = nullptr;
  // Lists the moves of the side to move, of which there may be up to 484.
  void (*legal_moves)(const State& state, MoveList& moves) = nullptr;
  // Plays a legal move: it changes the stones, and sets `to_move` and, at the end, `outcome`.
  void (*play)(State& state, Move move) = nullptr;

  // The rest is optional. A side's score is shown beside the board.
  int (*score)(const State& state, Stone side) = nullptr;
  // A letter that is drawn on a piece, such as 'K' on a king, or 0 for none.
  char (*label)(const State& state, Point point) = nullptr;
  // A net sees the stones and the side to move. Up to 8 more planes can show it the memory, or
  // anything else that follows from the rules. Bit n of the result is plane n at that point.
  int extra_planes = 0;
  unsigned (*planes)(const State& state, Point point) = nullptr;
};

}  // namespace tengen::game_v2

// Your library defines this, and Tengen calls it once. The texts and lists must stay valid.
extern "C" [[gnu::visibility("default")]] void tengen_game_v2(tengen::game_v2::Game* game);
