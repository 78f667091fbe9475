// A row, column or diagonal as a word of bits, and the arithmetic that finds rows in one.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "game/point.h"

namespace tengen {

// Horizontal, vertical, rising diagonal, falling diagonal.
inline constexpr int kDirections = 4;
inline constexpr int kLinesPerDirection = 2 * kMaxSide;
// Unused bits at the low end of a line, so that a pattern round any point can be shifted out.
inline constexpr int kLineMargin = 5;

using LineBits = std::uint32_t;
// A line of each direction, in the lanes of a vector on which the same operators work.
using LineLanes = LineBits __attribute__((vector_size(kDirections * sizeof(LineBits))));

inline int count_bits(LineLanes lines) {
  const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(lines);
  return std::popcount(halves[0]) + std::popcount(halves[1]);
}

struct Line {
  int direction = 0;
  int number = 0;

  static constexpr Line through(Point point, int direction) {
    const int x = point.x();
    const int y = point.y();
    return {direction, std::array{y, x, x - y + kMaxSide, x + y}[direction]};
  }
  // Which bit stands for `point`, which must be on this line.
  constexpr int bit_of(Point point) const {
    return kLineMargin + (direction == 1 ? point.y() : point.x());
  }
  constexpr Point point_at(int bit) const {
    constexpr int kRow = Point::kRowSlots;
    constexpr std::array kPerNumber = {kRow, 1, -kRow, kRow};
    constexpr std::array kPerBit = {1, kRow, kRow + 1, 1 - kRow};
    return Point::from_slot((direction == 2 ? number - kMaxSide : number) * kPerNumber[direction] +
                            (bit - kLineMargin) * kPerBit[direction]);
  }
};

// Each lane has what `bits_of_line` gives for the line through `point`.
template <class BitsOfLine>
LineLanes lanes_through(Point point, BitsOfLine bits_of_line) {
  const auto lane = [&](int direction) {
    return static_cast<LineBits>(bits_of_line(Line::through(point, direction)));
  };
  return LineLanes{lane(0), lane(1), lane(2), lane(3)};
}

// The bit of `point` in each of the lines through it.
inline LineLanes point_lanes(Point point) {
  return lanes_through(point, [&](Line line) { return LineBits{1} << line.bit_of(point); });
}

// Calls `visit` with the index of each set bit, lowest first.
template <class Bits, class Visit>
void for_each_bit(Bits bits, Visit visit) {
  for (; bits != 0; bits &= bits - 1) visit(std::countr_zero(bits));
}

// The length of the unbroken run of `stones` through `bit`, counting `bit` as one of them.
constexpr int run_through(LineBits stones, int bit) {
  return 1 + std::countr_one(stones >> (bit + 1)) + std::countl_one(stones << (32 - bit));
}

// One line as one colour sees it. A window is `length` adjacent points that hold only this
// colour's stones and gaps, and so could become a winning row. A set of windows is a word with a
// bit at the start of each. With LineLanes it finds the windows of four lines at once.
template <class Bits>
struct BasicLineView {
  Bits own{};
  Bits empty{};
  int length = 0;
  // If rows must be exact, a window that touches an own stone is void: it would make an overline.
  bool exact = false;
  // The opponent's stones, in a game where a window between two of them is void (Caro).
  Bits walls{};

  // Entry n is the set of windows with exactly n gaps.
  template <int MostGaps>
  constexpr std::array<Bits, MostGaps + 1> windows() const {
    if constexpr (MostGaps <= 4) {
      if (length == 5) return windows_of_five<MostGaps>();
    }
    std::array<Bits, MostGaps + 1> found{};
    found[0] = valid_starts(length);
    for (int offset = 0; offset < length; ++offset) {
      for (int gaps = MostGaps; gaps > 0; --gaps) {
        found[gaps] = (found[gaps] & own >> offset) | (found[gaps - 1] & empty >> offset);
      }
      found[0] &= own >> offset;
    }
    return found;
  }
  // A faster form for five in a row: two full adders count the stones of all windows at once.
  template <int MostGaps>
  constexpr std::array<Bits, MostGaps + 1> windows_of_five() const {
    const Bits usable = own | empty;
    const Bits two_usable = usable & usable >> 1;
    const Bits starts = two_usable & two_usable >> 2 & usable >> 4 & valid_starts(5);
    const Bits odd_pair = own ^ own >> 1;
    const Bits full_pair = own & own >> 1;
    const Bits odd_three = odd_pair ^ own >> 2;
    const Bits first_carry = full_pair | (odd_pair & own >> 2);
    const Bits second_carry = full_pair >> 3 | (odd_pair >> 3 & odd_three);
    const Bits odd = odd_three ^ odd_pair >> 3;
    const Bits four = starts & first_carry & second_carry;
    const Bits two = starts & (first_carry ^ second_carry);
    const std::array<Bits, 5> all = {four & odd, four & ~odd, two & odd, two & ~odd,
                                     starts & odd & ~(two | four)};
    std::array<Bits, MostGaps + 1> found{};
    for (int gaps = 0; gaps <= MostGaps; ++gaps) found[gaps] = all[gaps];
    return found;
  }
  // The starts of the windows of this many `points` that the stones at their ends do not void.
  constexpr Bits valid_starts(int points) const {
    return ~((exact ? own << 1 | own >> points : Bits{}) | (walls << 1 & walls >> points));
  }

  // The empty point at one end of a window that has a wall at the other: a stone there spoils it.
  constexpr LineBits weak_end(int start) const {
    const LineBits ends = LineBits{1} << start >> 1 | LineBits{1} << start << length;
    return (ends & walls) != 0 ? ends & empty : 0;
  }

  // The starts from which a window would cover `bit`.
  constexpr LineBits covering(int bit) const { return covering_point(LineBits{1} << bit); }
  // The same for a word that has only the point's bit set.
  constexpr Bits covering_point(Bits point) const {
    const Bits up_to_point = (point << 1) - 1;
    return up_to_point ^ up_to_point >> length;
  }
  constexpr LineBits gaps_at(int start) const {
    return empty & ((LineBits{1} << length) - 1) << start;
  }
  constexpr LineBits gaps_in(LineBits starts) const {
    LineBits covered = 0;
    for (int offset = 0; offset < length; ++offset) covered |= starts << offset;
    return covered & empty;
  }
  constexpr BasicLineView with_stone(int bit) const {
    return {own | LineBits{1} << bit, empty & ~(LineBits{1} << bit), length, exact, walls};
  }
};
using LineView = BasicLineView<LineBits>;
using LineViews = BasicLineView<LineLanes>;

}  // namespace tengen
