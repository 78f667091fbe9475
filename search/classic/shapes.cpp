#include "search/classic/shapes.h"

#include <algorithm>

namespace tengen {
namespace {

// Each array is in the order of Shape. The bonus at a crossing is the product of two `crossing`s.
struct Weights {
  std::array<int, kShapes> alone;
  std::array<int, kShapes> crossing;
  int initiative;
};

constexpr Weights kOneStoneWeights = {
    .alone = {0, 0, 0, 0, 1, 3, 4, 6, 16, 20, 20, 70, 200},
    .crossing = {0, 0, 0, 0, 1, 3, 3, 3, 8, 9, 10, 10, 10},
    .initiative = 5,
};
// With two stones a turn, a three is already a threat and a four is little more.
constexpr Weights kTwoStoneWeights = {
    .alone = {0, 1, 3, 4, 6, 16, 20, 22, 56, 60, 40, 70, 80},
    .crossing = {0, 1, 2, 2, 3, 5, 6, 6, 9, 9, 6, 9, 9},
    .initiative = 9,
};

// Whether one stone spoils all of these windows, which have one gap each.
bool can_be_stopped(const LineView& line, LineBits starts) {
  LineBits blocks = ~LineBits{0};
  for_each_bit(starts, [&](int start) { blocks &= line.gaps_at(start) | line.weak_end(start); });
  return blocks != 0;
}

}  // namespace

Shape classify(const LineView& line, int bit) {
  const LineView after = line.with_stone(bit);
  const auto windows = after.windows<4>();
  for (int gaps = 0; gaps < std::ssize(windows); ++gaps) {
    const LineBits starts = windows[gaps] & after.covering(bit);
    if (starts == 0) continue;
    if (gaps == 0) return Shape::Five;
    if (gaps == 1) return can_be_stopped(after, starts) ? Shape::Four : Shape::OpenFour;
    // Where two adjacent windows have the same stones, both ends are open.
    const int open = std::popcount(starts & starts >> 1 & after.empty);
    return static_cast<Shape>(static_cast<int>(Shape::One) + 3 * (4 - gaps) + std::min(open, 2));
  }
  return Shape::Dead;
}

ShapeTables::ShapeTables(const Rules& rules)
    : reach_(rules.row_length - (rules.overlines == Overlines::Win && !rules.ends_block ? 1 : 0)),
      worth_(1 << 16) {
  // The table cannot tell a stone from the edge.
  if (reach_ <= kLineMargin && !rules.ends_block) fill_shapes(rules);
  const Weights& weights = rules.stones_per_turn == 1 ? kOneStoneWeights : kTwoStoneWeights;
  initiative_ = weights.initiative;
  for (int code = 0; code < std::ssize(worth_); ++code) {
    std::array shapes = {code & 15, code >> 4 & 15, code >> 8 & 15, code >> 12};
    std::ranges::sort(shapes);
    if (shapes[3] >= kShapes) continue;
    int worth = weights.crossing[shapes[3]] * weights.crossing[shapes[2]];
    for (const int shape : shapes) worth += weights.alone[shape];
    worth_[code] = static_cast<std::int16_t>(worth);
  }
}

void ShapeTables::fill_shapes(const Rules& rules) {
  mask_ = (LineBits{1} << (2 * reach_ + 1)) - 1;
  digits_.resize(mask_ + 1);
  for (LineBits bits = 0; bits <= mask_; ++bits) {
    int number = 0;
    for (int bit = 0; bit <= 2 * reach_; ++bit) {
      if (bit != reach_) number = number * 3 + static_cast<int>(bits >> bit & 1);
    }
    digits_[bits] = static_cast<std::uint16_t>(number);
  }
  const LineBits around = mask_ & ~(LineBits{1} << reach_);
  for (const Color color : kColors) {
    const bool exact = rules.needs_exact_row(color);
    std::vector<Shape>& shapes = shapes_[exact ? 1 : 0];
    if (!shapes.empty()) continue;
    shapes.resize(2 * digits_[around] + 1);
    for (LineBits own = 0; own <= mask_; ++own) {
      if ((own & ~around) != 0) continue;
      // Every subset of the points that are left.
      for (LineBits empty = around & ~own;; empty = (empty - 1) & around & ~own) {
        shapes[digits_[own] * 2 + digits_[empty]] =
            classify({own, empty, rules.row_length, exact}, reach_);
        if (empty == 0) break;
      }
    }
  }
}

}  // namespace tengen
