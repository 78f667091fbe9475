// The reflections and rotations of a board: eight if it is square, otherwise four.
#pragma once

#include <cstdint>

#include "game/position.h"

namespace tengen {

class Symmetry {
 public:
  static int count(const Rules& rules) { return rules.width == rules.height ? 8 : 4; }

  // `number` is below count(rules), and 0 changes nothing.
  Symmetry(const Rules& rules, int number)
      : width_(rules.width), height_(rules.height), number_(number) {}

  Point operator()(Point point) const {
    const int x = (number_ & 1) != 0 ? width_ - 1 - point.x() : point.x();
    const int y = (number_ & 2) != 0 ? height_ - 1 - point.y() : point.y();
    return (number_ & 4) != 0 ? Point(y, x) : Point(x, y);
  }
  Position operator()(const Position& position) const;

 private:
  int width_;
  int height_;
  int number_;
};

// The same for positions that are reflections or rotations of each other.
std::uint64_t symmetric_hash(const Position& position);

}  // namespace tengen
