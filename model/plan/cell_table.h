// The sizes of a `cells` net's table and of its neighbours' weights. input/cells.h explains them.
#pragma once

#include "game/mechanics.h"

namespace tengen {

struct CellTable {
  // A site holds 0, 1 or 2, and a point near it may be off the board instead.
  static constexpr int kContents = 3;
  static constexpr int kOffBoard = 3;
  // An arm is two points of a line. If the nearer is off the board, both are.
  static constexpr int kArms = kContents * 4 + 1;
  static constexpr int kLineRows = 4 * kContents * kArms * kArms;
  static constexpr int kRowsOfASide = kLineRows + 4 * kContents * 4 * 4 * 4;
  static constexpr int kClassesOfASide = 8 * kContents * 4;
  static constexpr int kPlaceSide = 9;
  static constexpr int kPlaces = kPlaceSide * kPlaceSide;

  explicit CellTable(const Rules& rules)
      : sides(rules.has_mechanics() && !rules.mechanics->traits.sides_are_alike ? 2 : 1),
        flag_bits(1 + rules.extra_planes) {}

  int first_place() const { return sides * kRowsOfASide; }
  int first_flags() const { return first_place() + kPlaces * 2 * kContents; }
  int rows() const { return first_flags() + (kContents << flag_bits); }
  int classes() const { return sides * kClassesOfASide; }

  int sides;
  int flag_bits;
};

}  // namespace tengen
