#include "search/classic/shape_board.h"

namespace tengen {

void ShapeBoard::set(const Position& position) {
  position_ = position;
  codes_ = {};
  totals_ = {};
  for (int direction = 0; direction < kDirections; ++direction) {
    for (int number = 0; number < kLinesPerDirection; ++number) {
      update({direction, number}, ~LineBits{0});
    }
  }
  changes_.clear();
  frames_.clear();
}

void ShapeBoard::play(Point point) {
  frames_.push_back({totals_, changes_.size()});
  for (const Color color : kColors) totals_[index_of(color)] -= worth(point, color);
  position_.play(point);
  const int reach = std::min(tables_.reach(), kMaxSide - 1);
  for (int direction = 0; direction < kDirections; ++direction) {
    const Line line = Line::through(point, direction);
    const int low = std::max(line.bit_of(point) - reach, 0);
    const int high = std::min(line.bit_of(point) + reach, 31);
    update(line, ~LineBits{0} << low & ~LineBits{0} >> (31 - high));
  }
}

void ShapeBoard::undo() {
  position_.undo();
  totals_ = frames_.back().totals;
  for (; changes_.size() > frames_.back().changes; changes_.pop_back()) {
    codes_[changes_.back().point.slot()] = changes_.back().before;
  }
  frames_.pop_back();
}

// Reclassifies the empty ones among `points`.
void ShapeBoard::update(Line line, LineBits points) {
  const std::array views = {position_.board().view(line, Color::Black),
                            position_.board().view(line, Color::White)};
  const int shift = 4 * line.direction;
  Totals totals = totals_;
  for_each_bit(points & views[0].empty, [&](int bit) {
    const Point point = line.point_at(bit);
    Codes& codes = codes_[point.slot()];
    changes_.push_back({point, codes});
    for (int side = 0; side < 2; ++side) {
      const int shape = static_cast<int>(tables_.shape(views[side], bit));
      const auto code = static_cast<ShapeCode>((codes[side] & ~(15 << shift)) | shape << shift);
      totals[side] += tables_.worth(code) - tables_.worth(codes[side]);
      codes[side] = code;
    }
  });
  totals_ = totals;
}

}  // namespace tengen
