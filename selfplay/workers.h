// Plays a set of self-play games. Without servers, each thread plays a game and evaluates its own
// leaves. With them, it steps many games, and searches on while their leaves are evaluated in
// batches.
#pragma once

#include <stop_token>

#include "selfplay/batch_meter.h"
#include "selfplay/game_record.h"
#include "selfplay/settings.h"

namespace tengen {

// For a process that plays only some of the games.
struct GameShare {
  int processes = 1;
  // From any thread: the number of a game that nobody has taken yet, or else the number of games.
  std::function<int()> take{};
};

struct SelfPlayResult {
  // In order of their number. After a stop request, those that were not finished are left out.
  std::vector<GameRecord> games;
  std::vector<int> numbers;
  std::int64_t simulations = 0;
  std::int64_t evaluations = 0;
  // Only with servers.
  std::optional<BatchLoad> load;
};

// Game n is seeded by `seed` and n. Unless the evaluators gain from batches, it is the same whoever
// plays it.
SelfPlayResult play_games(const Rules& rules, const SelfPlaySettings& settings,
                          const EvaluatorFactory& evaluators, std::uint64_t seed, int threads,
                          const std::stop_token& stop, const GameShare& share = {});

// The most games that play_games has under way at once.
int games_in_flight(const SelfPlaySettings& settings, int threads);

}  // namespace tengen
