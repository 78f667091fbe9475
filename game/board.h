// Stones on a board, with no notion of turns. They are kept both as point sets and as bit lines.
#pragma once

#include <optional>

#include "game/line.h"
#include "game/rules.h"

namespace tengen {

class Board {
 public:
  explicit Board(const Rules& rules);

  const Rules& rules() const { return rules_; }
  const PointSet& stones(Color color) const { return stones_[index_of(color)]; }
  const PointSet& empty_points() const { return empty_; }
  PointSet occupied() const { return stones_[0] | stones_[1]; }
  PointSet points() const { return empty_ | occupied(); }
  // The empty points that have no empty point under them.
  PointSet lowest_empty_points() const { return empty_ - empty_.raised(); }
  bool is_empty(Point point) const { return empty_.contains(point); }
  std::optional<Color> stone_at(Point point) const;
  // The Zobrist hash of the stones, whatever their order.
  std::uint64_t hash() const { return hash_; }

  // The Zobrist key that a stone adds to the hash by XOR.
  static std::uint64_t stone_key(Point point, Color color);

  void put(Point point, Color color) {
    empty_.erase(point);
    stones_[index_of(color)].insert(point);
    toggle(point, color);
  }
  void remove(Point point, Color color) {
    empty_.insert(point);
    stones_[index_of(color)].erase(point);
    toggle(point, color);
  }

  // This is quicker than `put` and `remove`, but is only for a game without rows.
  void replace_stones(const std::array<PointSet, 2>& stones);

  LineView view(Line line, Color color) const {
    return {line_stones_[index_of(color)][line.direction][line.number],
            line_gaps_[line.direction][line.number], rules_.row_length,
            rules_.needs_exact_row(color),
            rules_.ends_block ? line_stones_[1 - index_of(color)][line.direction][line.number] : 0};
  }

  // The lines through `point`, as if a stone of `color` were there.
  LineViews views_with_stone(Point point, Color color) const {
    const auto gather = [&](const Lines& lines) {
      return lanes_through(point, [&](Line line) { return lines[line.direction][line.number]; });
    };
    const LineLanes stone = point_lanes(point);
    return {gather(line_stones_[index_of(color)]) | stone, gather(line_gaps_) & ~stone,
            rules_.row_length, rules_.needs_exact_row(color),
            rules_.ends_block ? gather(line_stones_[1 - index_of(color)]) : LineLanes{}};
  }

  // Calls `visit` with each line that has enough of `color`'s stones for a window with two gaps.
  template <class Visit>
  void for_each_crowded_line(Color color, Visit visit) const {
    for (int direction = 0; direction < kDirections; ++direction) {
      for_each_bit(crowded_[index_of(color)][direction],
                   [&](int number) { visit(Line{direction, number}); });
    }
  }

  // Whether a stone of `color` on `point`, there already or not, is part of a winning row.
  bool completes_row(Point point, Color color) const {
    return count_bits(rows_through(point, color)) > 0;
  }
  // The windows of those rows, by direction.
  LineLanes rows_through(Point point, Color color) const {
    const LineViews seen = views_with_stone(point, color);
    return seen.windows<0>()[0] & seen.covering_point(point_lanes(point));
  }

  // Whether a stone of `color` on this empty point would lose the game.
  bool is_forbidden(Point point, Color color) const {
    return rules_.has_forbidden_points(color) && rules_.fouls->is_forbidden(*this, point);
  }

 private:
  using Lines = std::array<std::array<LineBits, kLinesPerDirection>, kDirections>;

  void toggle(Point point, Color color);

  Rules rules_;
  std::uint64_t hash_ = 0;
  std::array<PointSet, 2> stones_;
  PointSet empty_;
  std::array<Lines, 2> line_stones_{};
  Lines line_gaps_{};
  // A bit for each line number; see for_each_crowded_line.
  std::array<std::array<std::uint64_t, kDirections>, 2> crowded_{};
};

}  // namespace tengen
