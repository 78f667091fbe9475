// The input of the `lines` net: for each point and direction, a number for the stones along that
// line. A pattern is the point itself and two arms of `radius` points; swapping the arms gives the
// same number. The idea of a table of line patterns is from Rapfi (arXiv 2503.13178).
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "search/evaluator.h"

namespace tengen {

// Enough to see a whole row, and an overline where that matters, but at most 5.
int pattern_radius(const Rules& rules);

// A point is a digit: 1 empty, 2 own, 3 the opponent's. An arm is a number in bijective base 3,
// nearest point first, that ends where the board does.
struct Pattern {
  int centre;
  int high_arm;
  int low_arm;

  static Pattern from_number(int number);
};

int arm_count(int radius);
int pattern_count(int radius);

// The perceptron has an input for each place on the line and each digit.
constexpr int pattern_input_count(int radius) { return 3 * (2 * radius + 1); }
constexpr int pattern_input(int radius, int place, int digit) {
  return 3 * (radius + place) + digit - 1;
}

// Calls `visit` with the input for each point of an arm that lies on `side`, -1 or 1.
template <class Visit>
void for_each_arm_input(int radius, int arm, int side, Visit visit) {
  for (int distance = 1; arm > 0; ++distance, arm = (arm - 1) / 3) {
    visit(pattern_input(radius, side * distance, (arm - 1) % 3 + 1));
  }
}

class PatternReader {
 public:
  explicit PatternReader(const Rules& rules);

  void read(const Observation& observation);
  // Of the last observation. The number for (x, y) is at y * stride() + x.
  const std::int32_t* numbers(int direction) const {
    return numbers_.data() + static_cast<std::ptrdiff_t>(direction) * span_;
  }
  int stride() const { return stride_; }

 private:
  int radius_;
  int stride_;
  int span_;
  int origin_;
  // The board's digits, with zeros all round it.
  std::vector<std::int16_t> empty_board_;
  std::vector<std::int16_t> digits_;
  std::vector<std::int32_t> numbers_;
};

}  // namespace tengen
