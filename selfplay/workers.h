// Plays a set of self-play games. Without inference servers, each thread plays one game and
// evaluates its own leaves. With them, it interleaves many games, and keeps searching while their
// leaves are evaluated in batches.
#pragma once

#include <stop_token>

#include "selfplay/batch_meter.h"
#include "selfplay/game_record.h"
#include "selfplay/settings.h"

namespace tengen {

// How the games are shared out when several processes play them.
struct GameShare {
  int processes = 1;
  // Returns the number of an unclaimed game, or else the number of games. It must be thread-safe.
  std::function<int()> take{};
};

struct SelfPlayResult {
  // The games are in order of number. After a stop request, unfinished ones are left out.
  std::vector<GameRecord> games;
  std::vector<int> numbers;
  std::int64_t simulations = 0;
  std::int64_t evaluations = 0;
  // The load is measured only with inference servers.
  std::optional<BatchLoad> load;
};

// Game n is seeded by `seed` and n. Unless evaluators are batched, any thread plays it the same.
SelfPlayResult play_games(const Rules& rules, const SelfPlaySettings& settings,
                          const EvaluatorFactory& evaluators, std::uint64_t seed, int threads,
                          const std::stop_token& stop, const GameShare& share = {});

// The most games that play_games has under way at once.
int games_in_flight(const SelfPlaySettings& settings, int threads);

}  // namespace tengen
