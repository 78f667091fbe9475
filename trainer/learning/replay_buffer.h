// The replay buffer: the newest self-play positions, from which the learner draws its samples.
#pragma once

#include <atomic>
#include <deque>

#include "game/symmetry.h"
#include "model/plan/sample.h"
#include "selfplay/game_record.h"
#include "support/random.h"
#include "trainer/config/config.h"
#include "trainer/learning/packed_game.h"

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

  std::int64_t positions() const { return std::ssize(positions_); }
  // The buffer must not be empty for `first_generation` and `sample`.
  int first_generation() const { return games_.front().generation; }
  // A random position under a random symmetry. Those that tactics settle are drawn less often.
  // Any number of threads may call it at once.
  Sample sample(Random& random) const;

 private:
  struct Entry {
    int generation;
    // Positions are numbered through all the games ever added.
    std::int64_t first_position;
    GameRecord record;
    // Only a game with mechanics is packed.
    std::unique_ptr<const PackedGame> packed;
  };

  enum class Tactics : std::uint8_t { Unknown, Open, Settled };

  // What a draw needs first, so that rejecting a position reads nothing else.
  struct Slot {
    // Games are numbered through all that were ever added, modulo 2^32.
    std::uint32_t game = 0;
    float value = 0;
    float short_term_value = 0;
    std::uint16_t search = 0;
    // The first draw that needs it finds it. Threads that race to do so all find the same.
    mutable std::atomic<Tactics> tactics = Tactics::Unknown;
  };

  double wanted(std::int64_t total_positions) const;
  const Entry& entry_of(const Slot& slot) const { return games_[slot.game - first_game_]; }
  std::span<const Point> moves_before(const Slot& slot) const;
  Position position_after(std::span<const Point> moves, const Symmetry& symmetry) const;
  Observation observation_after(std::span<const Point> moves, const Symmetry& symmetry) const;
  bool is_settled(const Slot& slot) const;
  Sample sample_of(const Slot& slot, const Symmetry& symmetry) const;

  Position start_;
  ReplaySettings settings_;
  std::deque<Entry> games_;
  std::deque<Slot> positions_;
  std::uint32_t first_game_ = 0;
  std::int64_t end_ = 0;
};

}  // namespace tengen
