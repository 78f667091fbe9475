#include "trainer/learning/replay_buffer.h"

#include <algorithm>
#include <utility>

#include "search/tactics/settle.h"
#include "selfplay/targets.h"

namespace tengen {

void ReplayBuffer::add(int generation, std::vector<GameRecord> games) {
  for (GameRecord& game : games) {
    std::vector<float> values = value_targets(start_.rules(), game, settings_.result_weight);
    const std::int64_t first = std::exchange(end_, end_ + std::ssize(values));
    games_.push_back({generation, first, std::move(game), std::move(values)});
  }
}

double ReplayBuffer::wanted(std::int64_t total_positions) const {
  return std::min<double>(settings_.share * static_cast<double>(total_positions),
                          settings_.most_positions);
}

void ReplayBuffer::trim(std::int64_t total_positions) {
  const double least = wanted(total_positions);
  while (true) {
    const auto next = std::ranges::upper_bound(games_, first_generation(), {}, &Entry::generation);
    if (next == games_.end() || static_cast<double>(end_ - next->first_position) < least) return;
    games_.erase(games_.begin(), next);
  }
}

Sample ReplayBuffer::sample(Random& random) const {
  VcfSolver fours;
  while (true) {
    const std::int64_t number =
        games_.front().first_position + random.below(static_cast<int>(positions()));
    const Entry& game =
        *std::prev(std::ranges::upper_bound(games_, number, {}, &Entry::first_position));
    const auto search = static_cast<int>(number - game.first_position);
    const Symmetry symmetry(start_.rules(), random.below(Symmetry::count(start_.rules())));
    Position position = start_;
    for (int move = 0; move < game.record.opening_length() + search; ++move)
      position.play(symmetry(game.record.moves[move]));
    if (random.chance(settings_.settled_weight) || !settle(position, fours).only_move)
      return sample_of(game, search, symmetry, position);
  }
}

Sample ReplayBuffer::sample_of(const Entry& game, int search, const Symmetry& symmetry,
                               const Position& position) {
  Sample sample{observe(position), {}, game.values[search]};
  float total = 0;
  for (const PolicyEntry& entry : game.record.policy(search))
    total += static_cast<float>(entry.share);
  for (const PolicyEntry& entry : game.record.policy(search)) {
    sample.policy.emplace_back(symmetry(entry.move), static_cast<float>(entry.share) / total);
  }
  sample.continuation.assign(game.record.moves.begin() + position.move_count(),
                             game.record.moves.end());
  for (Point& move : sample.continuation) move = symmetry(move);
  return sample;
}

}  // namespace tengen
