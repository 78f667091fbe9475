#include "model/input/patterns.h"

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
  // The arm's number, from the bits of a line that follow a point and from those before it. The
  // latter is multiplied by kArmSlots.
  std::array<std::uint8_t, kArmCodes> after{};
  std::array<std::uint16_t, kArmCodes> before{};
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
    tables.after[code] = tables.after[cut_short(code)];
    tables.before[mirrored(code)] = tables.after[code] * kArmSlots;
  }
  return tables;
}();
static_assert(kArmTables.after[0] == kArms - 1);

// Whether an arm ends at a stone, by the code of its points and the next.
constexpr bool has_wall(unsigned code) {
  for (unsigned seen = 0; code != 0; code >>= 2) {
    if ((code & 3) == kOutOfReach) return false;
    seen |= code & 3;
    if (seen == kOutOfReach) return true;
  }
  return false;
}

// What that adds to an arm's number, from the bits of six points after a site and before it.
constexpr auto kWallMarks = [] {
  std::array<std::array<std::uint8_t, std::size_t{4} * kArmCodes>, 2> marks{};
  for (unsigned code = 0; code < 4 * kArmCodes; ++code) {
    marks[0][code] = marks[1][mirrored(code) << 2 | code / kArmCodes] = has_wall(code) ? kArms : 0;
  }
  return marks;
}();

int patterns_per_phase(const Rules& rules) { return arm_count(rules) * (arm_count(rules) + 1) / 2; }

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
  return static_cast<Place>(kArmTables.codes[arm % kArms] >> 2 * (distance - 1) & 3);
}

int arm_of(const Rules& rules, unsigned code) {
  return kArmTables.after[code % kArmCodes] + (rules.ends_block ? kWallMarks[0][code] : 0);
}

int pattern_count(const Rules& rules) {
  return (has_phases(rules) ? 2 : 1) * patterns_per_phase(rules);
}

InlineVector<int, kArmLength + 1> arm_inputs(int arm, bool is_second) {
  const int first = is_second ? 4 * kArmLength : 0;
  InlineVector<int, kArmLength + 1> inputs;
  for (int distance = 1; distance <= kArmLength; ++distance)
    inputs.push_back(first + 4 * (distance - 1) + place_in_arm(arm, distance));
  if (arm >= kArms) inputs.push_back(first + kOutOfReach);
  return inputs;
}

InlineVector<int, 2 * kArmLength + 3> pattern_inputs(const Rules& rules, int pattern,
                                                     bool reversed) {
  const int pair = pattern % patterns_per_phase(rules);
  const int high = static_cast<int>((std::sqrt(8.0 * pair + 1) - 1) / 2);
  const int low = pair - high * (high + 1) / 2;
  InlineVector<int, 2 * kArmLength + 3> inputs;
  for (const bool is_second : {false, true}) {
    for (const int input : arm_inputs(is_second == reversed ? high : low, is_second))
      inputs.push_back(input);
  }
  if (pattern != pair) inputs.push_back(kPatternInputs - 1);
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
    : rules_(rules), board_(Board(rules).empty_points()), lines_through_(Point::kSlots) {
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
    // One word takes fewer instructions than the vector that a compiler would put together.
    std::uint64_t arms = 0;
    for (int direction = kDirections; direction-- > 0;) {
      const std::uint64_t bits = lines[through[direction]] * (direction == 1 ? by_row : by_column);
      arms = arms << 16 | kArmTables.before[(bits >> 2 * (kMaxSide - 1)) % kArmCodes] |
             kArmTables.after[bits >> (64 - 2 * kArmLength)];
    }
    sites.arms[count++] = std::bit_cast<std::array<std::uint16_t, kDirections>>(arms);
  }
  sites.count = static_cast<int>(count);
  if (rules_.ends_block) mark_walls(lines, sites);
  for (std::size_t site = 0; rules_.stones_fall && site < count; ++site) {
    for (int direction = 0; direction < kDirections; ++direction) {
      sites.arms[site][direction] += (has_falling_mark(direction, false) ? kArms * kArmSlots : 0) +
                                     (has_falling_mark(direction, true) ? kArms : 0);
    }
  }
}

void SiteReader::mark_walls(const Lines& lines, Sites& sites) const {
  for (int site = 0; site < sites.count; ++site) {
    const Point point = sites.points[site];
    for (int direction = 0; direction < kDirections; ++direction) {
      // What is shifted in from outside the word lies behind the edge.
      const std::uint64_t line = lines[lines_of(point)[direction]];
      const int shift = shift_of(point, direction);
      sites.arms[site][direction] +=
          kWallMarks[0][(line >> (shift + 2 * kArmLength + 2)) % kWallMarks[0].size()] +
          kWallMarks[1][(line << 2 >> shift) % kWallMarks[1].size()] * kArmSlots;
    }
  }
}

// In 16 bits, so that the compiler turns it into vector code.
void SiteReader::join_arms(int phase, Sites& sites) const {
  const auto first = static_cast<std::uint16_t>(phase * patterns_per_phase(rules_));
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

}  // namespace tengen
