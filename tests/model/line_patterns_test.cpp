#include "model/input/patterns.h"
#include "tests/helpers/helpers.h"

namespace tengen {
namespace {

// The perceptron's inputs for one arm, the first of which is number `first`.
std::vector<int> walk_arm(const Rules& rules, const Observation& seen, Point from, int across,
                          int up, int first) {
  std::vector<int> inputs;
  bool met_own = false;
  bool met_opponent = false;
  for (int far = 1; far <= kArmLength; ++far) {
    const bool on_board = rules.contains(from.x() + far * across, from.y() + far * up);
    const Point at = on_board ? Point(from.x() + far * across, from.y() + far * up) : from;
    met_own = met_own || seen.own.contains(at);
    met_opponent = met_opponent || seen.opponent.contains(at);
    const int stone = (seen.own.contains(at) ? 1 : 0) + (seen.opponent.contains(at) ? 2 : 0);
    inputs.push_back(first + 4 * (far - 1) + (!on_board || (met_own && met_opponent) ? 3 : stone));
  }
  std::optional<bool> is_own;
  bool is_marked = rules.stones_fall && (across == 0 ? up < 0 : up != 0);
  for (int far = 1; rules.ends_block && far <= kArmLength + 1; ++far) {
    if (!rules.contains(from.x() + far * across, from.y() + far * up)) break;
    const Point at(from.x() + far * across, from.y() + far * up);
    if (!(seen.own | seen.opponent).contains(at)) continue;
    is_marked = is_marked || is_own == !seen.own.contains(at);
    is_own = seen.own.contains(at);
  }
  if (is_marked) inputs.push_back(first + 3);
  return inputs;
}

TEST(SiteReader, PatternsAgreeWithAPlainWalkAlongEachLine) {
  constexpr std::array<std::array<int, 2>, 4> kSteps = {{{1, 0}, {0, 1}, {1, 1}, {-1, 1}}};
  std::vector<Rules> all_rules = varied_rules();
  all_rules.push_back(parse_rules("gomoku:22"));
  for (const Rules& rules : all_rules) {
    Observation seen;
    for_random_positions(rules, 1, [&](const Position& position) { seen = observe(position); });
    Sites sites{};
    SiteReader(rules).read_arms(seen, sites);
    SiteReader(rules).join_arms(seen.phase, sites);
    ASSERT_GT(sites.count, 0);
    for (int at = 0; at < sites.count * kDirections; ++at) {
      const Point point = sites.points[at / kDirections];
      const auto [across, up] = kSteps[at % kDirections];
      std::set<std::vector<int>> walked;
      std::set<std::vector<int>> read;
      for (const int sign : {1, -1}) {
        std::vector<int> inputs = walk_arm(rules, seen, point, sign * across, sign * up, 0);
        for (const int input : walk_arm(rules, seen, point, -sign * across, -sign * up, 20))
          inputs.push_back(input);
        if (seen.phase == 1) inputs.push_back(kPatternInputs - 1);
        walked.insert(inputs);
        const auto listed =
            pattern_inputs(rules, sites.patterns[at / kDirections][at % kDirections], sign < 0);
        read.emplace(listed.begin(), listed.end());
      }
      ASSERT_EQ(read, walked) << to_string(rules) << ' ' << to_string(point);
    }
  }
}

TEST(SiteReader, SitesReachFurtherWhileThereAreFew) {
  const auto count = [](std::string_view moves) {
    return SiteReader({}).sites_of(observe(after("gomoku", moves))).size();
  };
  EXPECT_EQ(count(""), 225);
  EXPECT_EQ(count("h8"), 9 * 9 - 1);
  EXPECT_EQ(count("a1"), 8 * 8 - 1);
  EXPECT_EQ(count("c3h8m13"), 3 * (5 * 5 - 1));
}

TEST(SiteReader, TwoPointsShareALinesNumberOnlyIfTheyAreOnIt) {
  const Rules rules = parse_rules("gomoku:22x7");
  std::map<int, std::pair<int, int>> lines;
  const Board board(rules);
  for (const Point point : board.empty_points()) {
    for (int direction = 0; direction < kDirections; ++direction) {
      const std::pair line(direction, Line::through(point, direction).number);
      EXPECT_EQ(lines.emplace(lines_through(rules, point)[direction], line).first->second, line);
    }
  }
  EXPECT_EQ(std::ssize(lines), line_count(rules));
  EXPECT_EQ(lines.rbegin()->first, line_count(rules) - 1);
}

}  // namespace
}  // namespace tengen
