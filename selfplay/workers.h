// Plays a set of self-play games. Each thread steps several games and evaluates their leaves as
// one batch.
#pragma once

#include <stop_token>

#include "model/net.h"
#include "selfplay/game_record.h"
#include "selfplay/settings.h"

namespace tengen {

struct SelfPlayResult {
  // In order of their number. After a stop request, those that were not finished are left out.
  std::vector<GameRecord> games;
  std::int64_t simulations = 0;
  std::int64_t evaluations = 0;
};

// Game n is seeded by `seed` and n. With a `lines` net, the games are the same for any number of
// threads and any batch size.
SelfPlayResult play_games(const Rules& rules, const SelfPlaySettings& settings,
                          const EvaluatorFactory& evaluators, std::uint64_t seed, int threads,
                          const std::stop_token& stop);

}  // namespace tengen
