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

struct ArmTables {
  std::array<std::uint16_t, kArms> codes{};
  // The arm's number, by the code of its points.
  std::array<std::uint8_t, kArmCodes> numbers{};
};

constexpr ArmTables kArmTables = [] {
  ArmTables tables;
  std::uint8_t count = 0;
  // Cutting never lowers a code, so going down meets an arm before the codes that are cut to it.
  for (unsigned code = kArmCodes; code-- > 0;) {
    if (cut_short(code) == code) {
      tables.codes.at(count) = static_cast<std::uint16_t>(code);
      tables.numbers[code] = count++;
    }
    tables.numbers[code] = tables.numbers[cut_short(code)];
  }
  return tables;
}();
static_assert(kArmTables.numbers[0] == kArms - 1);

// Whether an arm ends at a stone, by the code of its points and the next.
constexpr bool has_wall(unsigned code) {
  for (unsigned seen = 0; code != 0; code >>= 2) {
    if ((code & 3) == kOutOfReach) return false;
    seen |= code & 3;
    if (seen == kOutOfReach) return true;
  }
  return false;
}

}  // namespace

Place place_in_arm(int arm, int distance) {
  return static_cast<Place>(kArmTables.codes[arm % kArms] >> 2 * (distance - 1) & 3);
}

int arm_of(const Rules& rules, unsigned code) {
  return kArmTables.numbers[code % kArmCodes] + (rules.ends_block && has_wall(code) ? kArms : 0);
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

}  // namespace tengen
