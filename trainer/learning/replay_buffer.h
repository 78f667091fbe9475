// The replay buffer: the newest self-play positions, from which the learner draws its samples.
#pragma once

#include <deque>

#include "game/symmetry.h"
#include "model/plan/sample.h"
#include "selfplay/game_record.h"
#include "support/random.h"
#include "trainer/config/config.h"

namespace tengen {

class ReplayBuffer {
 public:
  ReplayBuffer(const Rules& rules, const ReplaySettings& settings)
      : start_(rules), settings_(settings) {}

  // Generations must come in order.
  void add(int generation, std::vector<GameRecord> games);
  // Drops whole generations, oldest first, while the rest are still the wanted share of the run's
  // `total_positions`.
  void trim(std::int64_t total_positions);
  bool is_full(std::int64_t total_positions) const {
    return static_cast<double>(positions()) >= wanted(total_positions);
  }

  std::int64_t positions() const {
    return games_.empty() ? 0 : end_ - games_.front().first_position;
  }
  // The buffer must not be empty for `first_generation` and `sample`.
  int first_generation() const { return games_.front().generation; }
  // A random position under a random symmetry. Those that tactics settle are drawn less often.
  Sample sample(Random& random) const;

 private:
  struct Entry {
    int generation;
    // Positions are numbered through all the games ever added.
    std::int64_t first_position;
    GameRecord record;
    std::vector<float> values;
  };

  double wanted(std::int64_t total_positions) const;
  static Sample sample_of(const Entry& game, int search, const Symmetry& symmetry,
                          const Position& position);

  Position start_;
  ReplaySettings settings_;
  std::deque<Entry> games_;
  std::int64_t end_ = 0;
};

}  // namespace tengen
