// The reflections and rotations that leave a game as it is. Most have all eight on a square board,
// and otherwise four.
#pragma once

#include <cstdint>

#include "game/position.h"

namespace tengen {

class Symmetry {
 public:
  // The bits of a symmetry's number, in the order in which they apply.
  static constexpr int kLeftToRight = 1;
  static constexpr int kTopToBottom = 2;
  static constexpr int kColumnsToRows = 4;

  static int count(const Rules& rules);

  // One of the game's symmetries. `index` is below count(rules), and 0 is the identity.
  Symmetry(const Rules& rules, int index);
  // The symmetry with this number, whether or not it holds in the game.
  static Symmetry numbered(const Rules& rules, int number);

  Point operator()(Point point) const {
    const int x = (number_ & kLeftToRight) != 0 ? width_ - 1 - point.x() : point.x();
    const int y = (number_ & kTopToBottom) != 0 ? height_ - 1 - point.y() : point.y();
    return (number_ & kColumnsToRows) != 0 ? Point(y, x) : Point(x, y);
  }
  Displacement operator()(Displacement step) const {
    const int x = (number_ & kLeftToRight) != 0 ? -step.x : step.x;
    const int y = (number_ & kTopToBottom) != 0 ? -step.y : step.y;
    return (number_ & kColumnsToRows) != 0 ? Displacement{y, x} : Displacement{x, y};
  }
  // The image of a move, which may be a pass or a piece's move.
  Point of_move(Point move) const {
    if (move == kPassMove) return move;
    return displacements_ == nullptr ? (*this)(move) : of_piece_move(move);
  }
  Position operator()(const Position& position) const;

 private:
  Point of_piece_move(Point move) const;

  const std::vector<Displacement>* displacements_;
  int width_;
  int height_;
  int number_;
};

// A canonical hash, which a position shares with its reflections and rotations.
std::uint64_t symmetric_hash(const Position& position);

}  // namespace tengen
