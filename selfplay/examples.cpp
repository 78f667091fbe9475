#include "selfplay/examples.h"

#include <algorithm>

namespace tengen {

std::vector<std::uint8_t> example_planes(const Position& position) {
  const Rules& rules = position.rules();
  const Observation seen = observe(position);
  std::vector<std::uint8_t> planes(kExamplePlanes * rules.area());
  auto plane = planes.begin();
  for (const PointSet& points : {seen.own, seen.opponent, seen.forbidden}) {
    for (const Point point : points) plane[rules.cell(point)] = 1;
    plane += rules.area();
  }
  std::fill(plane, planes.end(), seen.phase);
  return planes;
}

std::vector<std::uint8_t> example_planes(const Rules& rules, const GameRecord& game) {
  std::vector<std::uint8_t> all;
  Position position(rules);
  for (const Point move : game.moves) {
    if (position.move_count() >= game.opening_length())
      std::ranges::copy(example_planes(position), std::back_inserter(all));
    position.play(move);
  }
  return all;
}

std::vector<float> example_policies(const Rules& rules, const GameRecord& game) {
  std::vector<float> policies(game.searches.size() * rules.area());
  for (int search = 0; search < std::ssize(game.searches); ++search) {
    float total = 0;
    for (const PolicyEntry& entry : game.policy(search)) total += static_cast<float>(entry.share);
    for (const PolicyEntry& entry : game.policy(search)) {
      policies[search * rules.area() + rules.cell(entry.move)] =
          static_cast<float>(entry.share) / std::max(total, 1.0F);
    }
  }
  return policies;
}

}  // namespace tengen
