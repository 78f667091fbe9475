// Alpha-beta's incremental evaluation: a position with the shapes of every empty point. A stone
// changes only its four lines, so only those are classified again.
#pragma once

#include <vector>

#include "game/position.h"
#include "search/classic/shapes.h"

namespace tengen {

class ShapeBoard {
 public:
  explicit ShapeBoard(const Rules& rules) : tables_(rules), position_(rules) {}

  // Starts afresh from `position`. Only moves played after that can be undone.
  void set(const Position& position);
  void play(Point point);
  void undo();

  const Position& position() const { return position_; }
  // What a stone of `color` on this empty point would be worth.
  int worth(Point point, Color color) const {
    return tables_.worth(codes_[point.slot()][index_of(color)]);
  }
  // How much the side to move should want this empty point, to build or to block.
  int urgency(Point point) const {
    const Color mover = position_.to_move();
    return 5 * worth(point, mover) + 4 * worth(point, opposite(mover));
  }
  // The static evaluation, for the side to move.
  int evaluate() const {
    const int mover = index_of(position_.to_move());
    return (tables_.initiative() * totals_[mover] - 4 * totals_[1 - mover]) / 4;
  }

 private:
  // Both arrays are indexed by colour.
  using Codes = std::array<ShapeCode, 2>;
  using Totals = std::array<int, 2>;
  struct Change {
    Point point;
    Codes before;
  };
  struct Frame {
    Totals totals;
    std::size_t changes;
  };

  void update(Line line, LineBits points);

  ShapeTables tables_;
  Position position_;
  std::array<Codes, Point::kSlots> codes_{};
  // The worth of all the empty points.
  Totals totals_{};
  std::vector<Change> changes_;
  std::vector<Frame> frames_;
};

}  // namespace tengen
