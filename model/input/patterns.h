// The input of the pattern nets. They look only at sites, which are empty points near the stones,
// and see each as four patterns: the stones along each line through it.
//
// A pattern is two arms of up to five points. An arm ends at the edge, or before the stone with
// which it would hold both colours, since no row through the site can reach that far. That leaves
// 7,260 patterns, few enough to stay in the cache. The idea of a table of line patterns is from
// Rapfi (arXiv 2503.13178).
//
// Some rules need one more bit of an arm: its mark. Where ends block, it says that the arm's stones
// run into one of the other colour, within six points, and not into the edge. Where stones fall, it
// is on the arm that leads straight down and on both of each diagonal.
#pragma once

#include <cstdint>
#include <vector>

#include "model/plan/plan.h"

namespace tengen {

inline constexpr int kArmLength = 5;
inline constexpr int kArms = 120;

// A marked arm's number is kArms more.
inline int arm_count(const Rules& rules) {
  return rules.ends_block || rules.stones_fall ? 2 * kArms : kArms;
}

// What a place in an arm holds. The bits of the two colours together make the last.
enum Place : std::uint8_t { kEmpty, kOwn, kOpponent, kOutOfReach };
// The nearest place is at distance 1.
Place place_in_arm(int arm, int distance);

// The number of the arm whose five points and the next hold these places, two bits each with the
// nearest lowest. It lacks any mark for falling stones.
int arm_of(const Rules& rules, unsigned code);
constexpr bool has_falling_mark(int direction, bool is_after) {
  return direction > (is_after ? 1 : 0);
}

// Swapping the arms gives the same pattern.
inline int patterns_per_phase(const Rules& rules) {
  return arm_count(rules) * (arm_count(rules) + 1) / 2;
}
// The patterns of Observation::phase 1 follow those of phase 0.
int pattern_count(const Rules& rules);

// The perceptron reads a pattern in both directions. Each place has an input for each thing that
// it can hold; the last input is the phase.
static_assert(kPatternInputs == 2 * kArmLength * 4 + 1);

// The inputs that an arm adds 1 to, if it is read first or second. A mark counts as a nearest place
// that is out of reach, besides the real one, so that no tensor depends on the rules.
InlineVector<int, kArmLength + 1> arm_inputs(int arm, bool is_second);

// The inputs of both arms and of the phase.
InlineVector<int, 2 * kArmLength + 3> pattern_inputs(const Rules& rules, int pattern,
                                                     bool reversed);

// Sites reach two points from the stones, and further while there are fewer than this.
inline constexpr int kFewestSites = 56;

// The board's lines, numbered through all four directions.
int line_count(const Rules& rules);
std::array<std::uint8_t, kDirections> lines_through(const Rules& rules, Point point);

inline constexpr int kArmSlots = 256;

// Everything is in the order of `set`.
struct Sites {
  PointSet set;
  int count = 0;
  std::array<Point, kMaxPoints> points;
  // By direction, kArmSlots times the arm before the site plus the arm after it. A direction leads
  // to the right, or straight up.
  alignas(16) std::array<std::array<std::uint16_t, kDirections>, kMaxPoints> arms;
  alignas(16) std::array<std::array<std::uint16_t, kDirections>, kMaxPoints> patterns;
};

class SiteReader {
 public:
  explicit SiteReader(const Rules& rules);

  PointSet sites_of(const Observation& observation) const;
  // Fills in all but the patterns.
  void read_arms(const Observation& observation, Sites& sites) const;
  // Fills in the patterns from the arms.
  void join_arms(int phase, Sites& sites) const;

  const std::array<std::uint8_t, kDirections>& lines_of(Point point) const {
    return lines_through_[point.slot()];
  }

 private:
  Rules rules_;
  PointSet board_;
  // Each slot's four lines.
  std::vector<std::array<std::uint8_t, kDirections>> lines_through_;
};

}  // namespace tengen
