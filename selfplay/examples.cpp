#include "selfplay/examples.h"

#include <algorithm>

namespace tengen {

std::vector<std::uint8_t> example_planes(const Position& position) {
  const Rules& rules = position.rules();
  std::vector<std::uint8_t> planes(example_plane_count(rules) * rules.area());
  write_planes(observe(position), rules, planes.data());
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
  std::vector<float> policies(game.searches.size() * policy_size(rules));
  for (int search = 0; search < std::ssize(game.searches); ++search) {
    float total = 0;
    for (const PolicyEntry& entry : game.policy(search)) total += static_cast<float>(entry.share);
    for (const PolicyEntry& entry : game.policy(search)) {
      policies[search * policy_size(rules) + policy_index(entry.move, rules)] =
          static_cast<float>(entry.share) / std::max(total, 1.0F);
    }
  }
  return policies;
}

}  // namespace tengen
