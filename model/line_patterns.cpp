#include "model/line_patterns.h"

#include <algorithm>
#include <cmath>

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/line_patterns.cpp"
#include <hwy/foreach_target.h>
// Must come after foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tengen::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// `count` is a multiple of 16, and `step` leads from a point to its neighbour on the line.
void number_patterns(const std::int16_t* digits, int count, int step, int radius,
                     std::int32_t* numbers) {
  const hn::CappedTag<std::int16_t, 16> shorts;
  const hn::Half<decltype(shorts)> half;
  const hn::RepartitionToWide<decltype(shorts)> ints;
  const auto lanes = static_cast<int>(hn::Lanes(shorts));
  for (int at = 0; at < count; at += lanes) {
    const auto arm = [&](std::ptrdiff_t outwards) HWY_ATTR {
      auto number = hn::LoadU(shorts, digits + at + radius * outwards);
      for (int distance = radius - 1; distance > 0; --distance) {
        number = hn::Add(hn::Mul(number, hn::Set(shorts, 3)),
                         hn::LoadU(shorts, digits + at + distance * outwards));
      }
      return number;
    };
    const auto forwards = arm(step);
    const auto backwards = arm(-step);
    // The number is 3 * (high * (high + 1) / 2 + low) + centre - 1. Only the product needs 32 bits.
    const auto high = hn::Max(forwards, backwards);
    const auto rest = hn::Add(hn::Mul(hn::Min(forwards, backwards), hn::Set(shorts, 3)),
                              hn::Sub(hn::LoadU(shorts, digits + at), hn::Set(shorts, 1)));
    const auto tripled = hn::Mul(hn::Add(high, hn::Set(shorts, 1)), hn::Set(shorts, 3));
    const auto finish = [&](auto high_half, auto tripled_half, auto rest_half, int to) HWY_ATTR {
      const auto product =
          hn::Mul(hn::PromoteTo(ints, high_half), hn::PromoteTo(ints, tripled_half));
      hn::StoreU(hn::Add(hn::ShiftRight<1>(product), hn::PromoteTo(ints, rest_half)), ints,
                 numbers + to);
    };
    finish(hn::LowerHalf(half, high), hn::LowerHalf(half, tripled), hn::LowerHalf(half, rest), at);
    finish(hn::UpperHalf(half, high), hn::UpperHalf(half, tripled), hn::UpperHalf(half, rest),
           at + lanes / 2);
  }
}

}  // namespace
}  // namespace tengen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tengen {

HWY_EXPORT(number_patterns);

int pattern_radius(const Rules& rules) {
  return std::clamp(rules.row_length - (rules.overlines == Overlines::Win ? 1 : 0), 2, 5);
}

Pattern Pattern::from_number(int number) {
  const int pair = number / 3;
  const int high = static_cast<int>((std::sqrt(8.0 * pair + 1) - 1) / 2);
  return {number % 3 + 1, high, pair - high * (high + 1) / 2};
}

int arm_count(int radius) { return radius == 0 ? 1 : 3 * arm_count(radius - 1) + 1; }

int pattern_count(int radius) { return 3 * arm_count(radius) * (arm_count(radius) + 1) / 2; }

PatternReader::PatternReader(const Rules& rules)
    : radius_(pattern_radius(rules)),
      stride_(rules.width + radius_),
      span_((rules.height * stride_ + 15) / 16 * 16),
      origin_(radius_ * (stride_ + 1)),
      empty_board_(span_ + 2 * origin_),
      numbers_(static_cast<std::size_t>(kDirections) * span_) {
  for (int y = 0; y < rules.height; ++y) {
    std::fill_n(&empty_board_[origin_ + y * stride_], rules.width, 1);
  }
}

void PatternReader::read(const Observation& observation) {
  digits_ = empty_board_;
  std::int16_t* const board = digits_.data() + origin_;
  for (const Point point : observation.own) board[point.y() * stride_ + point.x()] = 2;
  for (const Point point : observation.opponent) board[point.y() * stride_ + point.x()] = 3;
  std::int32_t* numbers = numbers_.data();
  for (const int step : {1, stride_, stride_ + 1, stride_ - 1}) {
    HWY_DYNAMIC_DISPATCH(number_patterns)(board, span_, step, radius_, numbers);
    numbers += span_;
  }
}

}  // namespace tengen
#endif
