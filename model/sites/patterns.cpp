#include "model/sites/patterns.h"

#include <algorithm>
#include <cmath>

namespace tengen {
namespace {

constexpr unsigned kArmCodes = 1U << 2 * kArmLength;

// An arm's code has the nearest point in its lowest bits.
constexpr unsigned cut_short(unsigned code) {
  unsigned seen = 0;
  for (int shift = 0; shift < 2 * kArmLength; shift += 2) {
    seen |= code >> shift & 3;
    if (seen == kOutOfReach) code |= unsigned{kOutOfReach} << shift;
  }
  return code;
}

constexpr unsigned mirrored(unsigned code) {
  unsigned result = 0;
  for (int place = 0; place < kArmLength; ++place, code >>= 2) result = result << 2 | (code & 3);
  return result;
}

struct ArmTables {
  std::array<std::uint16_t, kArms> codes{};
  // The arm's number, from the bits of a line that follow a point and from those before it.
  std::array<std::uint8_t, kArmCodes> after{};
  std::array<std::uint8_t, kArmCodes> before{};
};

constexpr ArmTables kArmTables = [] {
  ArmTables tables;
  std::uint8_t count = 0;
  // Cutting never lowers a code, so going down meets an arm before the codes that are cut to it.
  for (unsigned code = kArmCodes; code-- > 0;) {
    if (cut_short(code) == code) {
      tables.codes.at(count) = static_cast<std::uint16_t>(code);
      tables.after[code] = count++;
    }
    tables.before[mirrored(code)] = tables.after[code] = tables.after[cut_short(code)];
  }
  return tables;
}();
static_assert(kArmTables.after[0] == kArms - 1);

// Multiplying by one is quicker than a shift by a variable, on x86 without BMI2.
constexpr auto kPowersOfFour = [] {
  std::array<std::uint64_t, kMaxSide + kArmLength> powers{};
  for (std::size_t exponent = 0; exponent < powers.size(); ++exponent)
    powers[exponent] = std::uint64_t{1} << 2 * exponent;
  return powers;
}();
static_assert(2 * (kMaxSide + 2 * kArmLength) == 64);

// Where a point's bits are in its line, not counting the margin.
int shift_of(Point point, int direction) { return 2 * (direction == 1 ? point.y() : point.x()); }

}  // namespace

Place place_in_arm(int arm, int distance) {
  return static_cast<Place>(kArmTables.codes[arm] >> 2 * (distance - 1) & 3);
}

int pattern_count(const Rules& rules) {
  const bool has_phases = rules.stones_per_turn == 2 || rules.has_forbidden_points(Color::Black);
  return (has_phases ? 2 : 1) * kPatternsPerPhase;
}

InlineVector<int, 2 * kArmLength + 1> pattern_inputs(int pattern, bool reversed) {
  const int pair = pattern % kPatternsPerPhase;
  const int high = static_cast<int>((std::sqrt(8.0 * pair + 1) - 1) / 2);
  const int low = pair - high * (high + 1) / 2;
  InlineVector<int, 2 * kArmLength + 1> inputs;
  for (const bool is_second : {false, true}) {
    for (int distance = 1; distance <= kArmLength; ++distance)
      inputs.push_back(arm_input(is_second == reversed ? high : low, is_second, distance));
  }
  if (pattern >= kPatternsPerPhase) inputs.push_back(kPatternInputs - 1);
  return inputs;
}

int line_count(const Rules& rules) { return 3 * (rules.width + rules.height) - 2; }

std::array<std::uint8_t, kDirections> lines_through(const Rules& rules, Point point) {
  const int straight = rules.width + rules.height;
  const auto narrow = [](int line) { return static_cast<std::uint8_t>(line); };
  return {narrow(point.y()), narrow(rules.height + point.x()),
          narrow(straight + point.x() - point.y() + rules.height - 1),
          narrow(2 * straight - 1 + point.x() + point.y())};
}

SiteReader::SiteReader(const Rules& rules)
    : board_(Board(rules).empty_points()), lines_through_(Point::kSlots) {
  empty_lines_.fill(~std::uint64_t{0});
  for (const Point point : board_) {
    const auto lines = lines_through_[point.slot()] = lines_through(rules, point);
    for (int direction = 0; direction < kDirections; ++direction) {
      empty_lines_[lines[direction]] ^= std::uint64_t{kOutOfReach}
                                        << (shift_of(point, direction) + 2 * kArmLength);
    }
  }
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
  Lines lines = empty_lines_;
  const auto put = [&](const PointSet& stones, std::uint64_t bits) {
    for (const Point point : stones) {
      const auto through = lines_through_[point.slot()];
      const std::uint64_t by_column = bits * kPowersOfFour[point.x() + kArmLength];
      const std::uint64_t by_row = bits * kPowersOfFour[point.y() + kArmLength];
      for (int direction = 0; direction < kDirections; ++direction)
        lines[through[direction]] |= direction == 1 ? by_row : by_column;
    }
  };
  put(observation.own, kOwn);
  put(observation.opponent, kOpponent);

  const PointSet set = sites.set = sites_of(observation);
  std::size_t count = 0;
  for (const Point point : set) {
    const auto through = lines_through_[point.slot()];
    sites.points[count] = point;
    // These move the site's eleven points to the top of a line.
    const std::uint64_t by_column = kPowersOfFour[kMaxSide - 1 - point.x()];
    const std::uint64_t by_row = kPowersOfFour[kMaxSide - 1 - point.y()];
    for (int direction = 0; direction < kDirections; ++direction) {
      const std::uint64_t bits = lines[through[direction]] * (direction == 1 ? by_row : by_column);
      sites.arms_before[count][direction] =
          kArmTables.before[(bits >> 2 * (kMaxSide - 1)) % kArmCodes];
      sites.arms_after[count][direction] = kArmTables.after[bits >> (64 - 2 * kArmLength)];
    }
    ++count;
  }
  sites.count = static_cast<int>(count);
}

// In 16 bits, so that the compiler turns it into vector code.
void join_arms(int phase, Sites& sites) {
  const auto first = static_cast<std::uint16_t>(phase * kPatternsPerPhase);
  for (std::size_t site = 0, count = sites.count; site < count; ++site) {
    for (int direction = 0; direction < kDirections; ++direction) {
      const std::uint8_t one = sites.arms_before[site][direction];
      const std::uint8_t other = sites.arms_after[site][direction];
      const std::uint16_t high = std::max(one, other);
      sites.patterns[site][direction] =
          first + static_cast<std::uint16_t>(high * (high + 1)) / 2 + std::min(one, other);
    }
  }
}

}  // namespace tengen
