// The input of the `lines` net. It looks only at sites, the empty points near the stones, and sees
// each as four patterns: the stones along each line through it.
//
// A pattern is two arms of up to five points. An arm ends at the edge, or before the stone with
// which it would hold both colours, since no row through the site can reach that far. That leaves
// 7,260 patterns, few enough to stay in the cache. The idea of a table of line patterns is from
// Rapfi (arXiv 2503.13178).
#pragma once

#include <cstdint>
#include <vector>

#include "search/evaluator.h"

namespace tengen {

inline constexpr int kArmLength = 5;
inline constexpr int kArms = 120;
// Swapping the arms gives the same pattern.
inline constexpr int kPatternsPerPhase = kArms * (kArms + 1) / 2;

// Those of Observation::phase 1 follow those of phase 0.
int pattern_count(const Rules& rules);

// The perceptron reads a pattern in both directions. Each place has an input for empty, own, the
// opponent's and out of reach; the last input is the phase.
inline constexpr int kPatternInputs = 2 * kArmLength * 4 + 1;
// The inputs that are 1.
InlineVector<int, 2 * kArmLength + 1> pattern_inputs(int pattern, bool reversed);

// Sites reach two points from the stones, and further while there are fewer than this.
inline constexpr int kFewestSites = 56;

// The board's lines, numbered through all four directions.
int line_count(const Rules& rules);
std::array<std::uint8_t, kDirections> lines_through(const Rules& rules, Point point);

// Everything is in the order of `set`.
struct Sites {
  PointSet set;
  int count = 0;
  std::array<Point, kMaxPoints> points;
  std::array<std::array<std::uint16_t, kDirections>, kMaxPoints> patterns;
  std::array<std::array<std::uint8_t, kDirections>, kMaxPoints> lines;
};

class SiteReader {
 public:
  explicit SiteReader(const Rules& rules);

  PointSet sites_of(const Observation& observation) const;
  void read(const Observation& observation, Sites& sites) const;

 private:
  // Two bits for each point of a line, after a margin of kArmLength.
  using Lines = std::array<std::uint64_t, std::size_t{6} * kMaxSide>;

  PointSet board_;
  // By slot.
  std::vector<std::array<std::uint8_t, kDirections>> lines_through_;
  Lines empty_lines_{};
};

}  // namespace tengen
