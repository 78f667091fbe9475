#include <map>

#include "model/input/reader.h"
#include "tests/helpers/helpers.h"

namespace tengen {
namespace {

struct Window {
  std::vector<Point> empty;
  // The side to move's and the opponent's.
  std::array<int, 2> stones{};
  int direction = 0;
};

std::vector<Window> live_windows(const Rules& rules, const Observation& seen) {
  constexpr std::array<std::array<int, 2>, 4> kSteps = {{{1, 0}, {0, 1}, {1, 1}, {1, -1}}};
  const int length = std::min(rules.row_length, 6);
  std::vector<Window> windows;
  for (int start = 0; start < rules.area() * kDirections; ++start) {
    Window window{.empty = {}, .direction = start % kDirections};
    const auto [across, up] = kSteps[window.direction];
    const int x = start / kDirections % rules.width;
    const int y = start / kDirections / rules.width;
    if (!rules.contains(x + (length - 1) * across, y + (length - 1) * up)) continue;
    for (int step = 0; step < length; ++step) {
      const Point point(x + step * across, y + step * up);
      if (seen.own.contains(point) || seen.opponent.contains(point)) {
        ++window.stones[seen.own.contains(point) ? 0 : 1];
      } else {
        window.empty.push_back(point);
      }
    }
    const auto is_between = [&](const PointSet& stones) {
      return std::ranges::all_of(std::array{-1, length}, [&](int step) {
        return rules.contains(x + step * across, y + step * up) &&
               stones.contains({x + step * across, y + step * up});
      });
    };
    if (rules.ends_block && ((window.stones[0] > 0 && is_between(seen.opponent)) ||
                             (window.stones[1] > 0 && is_between(seen.own)))) {
      continue;
    }
    if (window.stones[0] == 0 || window.stones[1] == 0) windows.push_back(window);
  }
  return windows;
}

int distance(Point one, Point other) {
  return std::max(std::abs(one.x() - other.x()), std::abs(one.y() - other.y()));
}

using Classes = std::map<std::pair<Point, Point>, int>;

Classes plain_classes(const std::vector<Window>& windows, const PointSet& sites) {
  std::map<std::pair<Point, Point>, std::array<std::vector<int>, 2>> stones;
  for (const Window& window : windows) {
    for (const Point one : window.empty) {
      for (const Point other : window.empty) {
        if (one >= other || !sites.contains(one) || !sites.contains(other) ||
            distance(one, other) > kPairReach)
          continue;
        for (const int side : {0, 1}) stones[{one, other}][side].push_back(window.stones[side]);
      }
    }
  }
  const auto grade = [](const std::vector<int>& counts) {
    const int most = std::ranges::max(counts);
    return most == 0 ? 0 : 2 * std::min(most, 3) - (std::ranges::count(counts, most) == 1 ? 1 : 0);
  };
  Classes classes;
  for (const auto& [pair, counts] : stones)
    classes[pair] =
        49 * (distance(pair.first, pair.second) - 1) + 7 * grade(counts[0]) + grade(counts[1]);
  return classes;
}

PointSet plain_best_sites(const std::vector<Window>& windows, const PointSet& near, int wanted) {
  if (near.size() <= wanted) return near;
  std::map<Point, std::array<int, kDirections>> along;
  for (const Window& window : windows) {
    const int score = window.stones[0] > 0
                          ? std::array{1, 6, 18, 54, 255, 255, 0}[window.stones[0]]
                          : std::array{1, 4, 12, 36, 255, 255, 0}[window.stones[1]];
    for (const Point point : window.empty) along[point][window.direction] += score;
  }
  std::multimap<int, Point, std::greater<>> ranked;
  for (const Point point : near) {
    int score = 0;
    for (const int part : along[point]) score += std::min(part, 255);
    ranked.emplace(score, point);
  }
  PointSet hottest;
  for (const auto& [score, point] : ranked) {
    if (score >= std::next(ranked.begin(), wanted - 1)->first) hottest.insert(point);
  }
  return hottest;
}

TEST(PairReader, SitesAndPairsAgreeWithAPlainListOfWindows) {
  std::vector<Rules> all_rules = varied_rules();
  all_rules.push_back(parse_rules("gomoku:22"));
  for (const Rules& rules : all_rules) {
    constexpr int kWanted = 30;
    InputReader reader(rules, {.kind = NetKind::Pairs, .sites = kWanted});
    for_random_positions(rules, 1, [&](const Position& position) {
      if (position.move_count() % 7 > 1) return;
      const Observation seen = observe(position);
      const std::vector<Window> windows = live_windows(rules, seen);
      const NetInput& reading = reader.read(seen);
      ASSERT_EQ(reading.set, plain_best_sites(windows, SiteReader(rules).sites_of(seen), kWanted))
          << to_string(rules);
      Classes read;
      for (int site = 0; site < reading.count; ++site)
        for (const SitePair& pair : reading.pairs_of(site))
          read[std::minmax(reading.points[site], reading.points[pair.other])] = pair.type;
      Classes expected = plain_classes(windows, reading.set);
      for (const Point lower : rules.stones_fall ? reading.set : PointSet()) {
        for (const Point upper : reading.set) {
          if (upper.x() == lower.x() && upper > lower && distance(lower, upper) <= kPairReach)
            expected[{lower, upper}] = 49 * distance(lower, upper) - 1;
        }
      }
      ASSERT_EQ(read, expected) << to_string(rules);
      ASSERT_EQ(read.size(), reading.first_pairs[reading.count]);
    });
  }
}

}  // namespace
}  // namespace tengen
