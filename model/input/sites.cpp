// SiteReader. It reads the arms of a whole vector of points at once, from a board of bytes.
#include <algorithm>
#include <cstring>

#include "model/input/patterns.h"

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/input/sites.cpp"
#include <hwy/foreach_target.h>
// Must come after foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tengen::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using CellTag = hn::CappedTag<std::uint8_t, Point::kRowSlots>;
using Cells = hn::Vec<CellTag>;

// A cell holds a Place. One cell that is out of reach ends each row, as an arm stops at the first.
constexpr int kMostCells = kMaxSide * (kMaxSide + 1) + Point::kRowSlots;
// The margin is whole vectors, and takes the longest walk from the last lane.
constexpr int kCellMargin = 6 * Point::kRowSlots;
static_assert(kCellMargin >= (kArmLength + 1) * (kMaxSide + 2) + Point::kRowSlots);

// A walk along an arm has a state: 4 times the colours that it has passed, plus the present Place.
using ByState = std::array<std::uint8_t, 16>;

// Arms are numbered by their length, and then by falling code. So each place adds to the number,
// and the furthest stone takes off the arms of the other colour that have lower codes.
struct ArmWalk {
  alignas(16) ByState passed{};
  // Both are by distance. `added` is first by whether ends block, and then includes the mark.
  std::array<std::array<ByState, kArmLength + 1>, 2> added{};
  std::array<ByState, kArmLength> taken{};
};

constexpr ArmWalk kArmWalk = [] {
  ArmWalk walk;
  for (int state = 0; state < 16; ++state) {
    const int place = state % 4;
    const int seen = state / 4 | place;
    walk.passed[state] = static_cast<std::uint8_t>(4 * seen);
    for (int at = 0; at < kArmLength && seen != kOutOfReach; ++at) {
      const int stone = place == kEmpty ? 0 : 1;
      walk.added[0][at][state] = walk.added[1][at][state] =
          static_cast<std::uint8_t>(((4 - stone) << at) - 1);
      walk.taken[at][state] = static_cast<std::uint8_t>((place << at) - stone);
    }
    if (seen != kOutOfReach || place == kOutOfReach || state / 4 == kOutOfReach) continue;
    for (ByState& added : walk.added[1]) added[state] = kArms;
  }
  return walk;
}();

HWY_INLINE Cells look_up(const ByState& table, Cells states) {
  return hn::TableLookupBytes(hn::LoadDup128(CellTag(), table.data()), states);
}

// The numbers of the arms that lead from the cells at `first` by `step`.
HWY_INLINE Cells walk_arms(const Rules& rules, const std::uint8_t* first, std::ptrdiff_t step,
                           bool is_marked) {
  const CellTag tag;
  const auto& added = kArmWalk.added[rules.ends_block ? 1 : 0];
  Cells numbers = hn::Set(tag, is_marked ? kArms : 0);
  Cells taken = hn::Zero(tag);
  Cells passed = hn::Zero(tag);
#pragma GCC unroll 5
  for (int at = 0; at < kArmLength; ++at) {
    const Cells states = hn::Or(passed, hn::LoadU(tag, first += step));
    numbers = hn::Add(numbers, look_up(added[at], states));
    taken = hn::Max(taken, look_up(kArmWalk.taken[at], states));
    passed = look_up(kArmWalk.passed, states);
  }
  if (rules.ends_block)
    numbers = hn::Add(numbers, look_up(added.back(), hn::Or(passed, hn::LoadU(tag, first + step))));
  return hn::Sub(numbers, taken);
}

void fill_cells(const Rules& rules, const Observation& observation, std::uint8_t* cells) {
  const CellTag tag;
  const auto stones = [&](const PointSet& set, int x, int y, Place place) HWY_ATTR {
    const std::uint64_t bits = set.row(y) >> x;
    const auto bytes = std::bit_cast<std::array<std::uint8_t, sizeof(bits)>>(bits);
    return hn::IfThenElseZero(hn::LoadMaskBits(tag, bytes.data()), hn::Set(tag, place));
  };
  const auto fill_margin = [&](std::uint8_t* first) HWY_ATTR {
    for (std::size_t cell = 0; cell < kCellMargin; cell += hn::Lanes(tag))
      hn::StoreU(hn::Set(tag, kOutOfReach), tag, first + cell);
  };
  fill_margin(cells - kCellMargin);
  for (int y = 0; y < rules.height; ++y, cells += rules.width + 1) {
    for (int x = 0; x < rules.width; x += static_cast<int>(hn::Lanes(tag))) {
      hn::StoreU(hn::Or(stones(observation.own, x, y, kOwn),
                        stones(observation.opponent, x, y, kOpponent)),
                 tag, cells + x);
    }
    cells[rules.width] = kOutOfReach;
  }
  fill_margin(cells);
}

void read_site_arms(const Rules rules, const Observation& observation, Sites& sites) {
  const CellTag tag;
  const int stride = rules.width + 1;
  std::array<std::uint8_t, kMostCells + 2 * kCellMargin> board;
  std::uint8_t* const cells = &board[kCellMargin];
  fill_cells(rules, observation, cells);

  int first_row = 0;
  int end_row = rules.height;
  while (first_row < end_row && sites.set.row(first_row) == 0) ++first_row;
  while (first_row < end_row && sites.set.row(end_row - 1) == 0) --end_row;
  // Each half has two directions of a cell's arms.
  constexpr std::size_t kHalfBytes = sizeof(sites.arms[0]) / 2;
  std::array<std::array<std::uint8_t, kHalfBytes * kMostCells>, 2> halves;
  const std::array steps = {1, stride, stride + 1, 1 - stride};
  for (int half = 0; half < 2; ++half) {
    for (int cell = first_row * stride; cell < end_row * stride;
         cell += static_cast<int>(hn::Lanes(tag))) {
      const auto arms = [&](int direction, bool is_after) HWY_ATTR {
        return walk_arms(rules, cells + cell, is_after ? steps[direction] : -steps[direction],
                         rules.stones_fall && has_falling_mark(direction, is_after));
      };
      hn::StoreInterleaved4(arms(2 * half, true), arms(2 * half, false), arms(2 * half + 1, true),
                            arms(2 * half + 1, false), tag, &halves[half][kHalfBytes * cell]);
    }
  }
  std::size_t count = 0;
  for (const Point point : PointSet(sites.set)) {
    const std::size_t cell = point.slot() - point.y() * (Point::kRowSlots - stride);
    std::memcpy(&sites.arms[count][0], &halves[0][kHalfBytes * cell], kHalfBytes);
    std::memcpy(&sites.arms[count][2], &halves[1][kHalfBytes * cell], kHalfBytes);
    sites.points[count++] = point;
  }
  sites.count = static_cast<int>(count);
}

// In 16 bits, so that the compiler turns it into vector code.
void join_site_arms(std::uint16_t first, Sites& sites) {
  for (std::size_t site = 0, count = sites.count; site < count; ++site) {
    for (int direction = 0; direction < kDirections; ++direction) {
      const std::uint16_t one = sites.arms[site][direction] / kArmSlots;
      const std::uint16_t other = sites.arms[site][direction] % kArmSlots;
      const std::uint16_t high = std::max(one, other);
      sites.patterns[site][direction] =
          first + static_cast<std::uint16_t>(high * (high + 1)) / 2 + std::min(one, other);
    }
  }
}

}  // namespace
}  // namespace tengen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tengen {

HWY_EXPORT(read_site_arms);
HWY_EXPORT(join_site_arms);

SiteReader::SiteReader(const Rules& rules)
    : rules_(rules), board_(Board(rules).empty_points()), lines_through_(Point::kSlots) {
  for (const Point point : board_) lines_through_[point.slot()] = lines_through(rules, point);
}

PointSet SiteReader::sites_of(const Observation& observation) const {
  const PointSet stones = observation.own | observation.opponent;
  const PointSet empty = board_ - stones;
  if (stones.empty()) return empty;
  for (PointSet reach = stones.grown(2);; reach = reach.grown(1)) {
    const PointSet sites = reach & empty;
    if (sites.size() >= kFewestSites || sites == empty) return sites;
  }
}

void SiteReader::read_arms(const Observation& observation, Sites& sites) const {
  sites.set = sites_of(observation);
  HWY_DYNAMIC_DISPATCH(read_site_arms)(rules_, observation, sites);
}

void SiteReader::join_arms(int phase, Sites& sites) const {
  const auto first = static_cast<std::uint16_t>(phase * patterns_per_phase(rules_));
  HWY_DYNAMIC_DISPATCH(join_site_arms)(first, sites);
}

}  // namespace tengen
#endif
