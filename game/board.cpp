#include "game/board.h"

#include "support/random.h"

namespace tengen {
namespace {

constexpr auto kZobristKeys = [] {
  std::array<std::array<std::uint64_t, Point::kSlots>, 2> keys{};
  Random random(1);
  for (auto& of_color : keys) {
    for (std::uint64_t& key : of_color) key = random();
  }
  return keys;
}();

}  // namespace

Board::Board(const Rules& rules) : rules_(rules) {
  for (int y = 0; y < rules.height; ++y) {
    for (int x = 0; x < rules.width; ++x) {
      const Point point(x, y);
      empty_.insert(point);
      for (int direction = 0; direction < kDirections; ++direction) {
        const Line line = Line::through(point, direction);
        line_gaps_[direction][line.number] |= LineBits{1} << line.bit_of(point);
      }
    }
  }
  if (rules.row_length <= 2) {
    for (auto& of_color : crowded_) of_color.fill((std::uint64_t{1} << kLinesPerDirection) - 1);
  }
}

std::optional<Color> Board::stone_at(Point point) const {
  for (const Color color : kColors) {
    if (stones(color).contains(point)) return color;
  }
  return std::nullopt;
}

std::uint64_t Board::stone_key(Point point, Color color) {
  return kZobristKeys[index_of(color)][point.slot()];
}

void Board::replace_stones(const std::array<PointSet, 2>& stones) {
  for (const Color color : kColors) {
    const PointSet& before = stones_[index_of(color)];
    const PointSet& after = stones[index_of(color)];
    for (const Point point : (before | after) - (before & after)) hash_ ^= stone_key(point, color);
  }
  empty_ = points() - (stones[0] | stones[1]);
  stones_ = stones;
}

void Board::toggle(Point point, Color color) {
  const int side = index_of(color);
  const int enough = rules_.row_length - 2;
  hash_ ^= stone_key(point, color);
#pragma GCC unroll 4
  for (int direction = 0; direction < kDirections; ++direction) {
    const Line line = Line::through(point, direction);
    const LineBits bit = LineBits{1} << line.bit_of(point);
    line_gaps_[direction][line.number] ^= bit;
    const LineBits stones = line_stones_[side][direction][line.number] ^= bit;
    const bool tips_over = std::popcount(stones | bit) == enough;
    crowded_[side][direction] ^= static_cast<std::uint64_t>(tips_over) << line.number;
  }
}

}  // namespace tengen
