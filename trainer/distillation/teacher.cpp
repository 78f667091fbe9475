#include "trainer/distillation/teacher.h"

#include "arena/openings/random_openings.h"
#include "arena/players/roster.h"
#include "arena/standings.h"

namespace tengen {
namespace {

// A net that is far behind is spared the long match.
constexpr int kFirstLookGames = 20;
constexpr double kLeastFirstScore = 0.4;
constexpr int kTakeoverGames = 200;
// There is a match each time that self-play has played about this many more.
constexpr int kGamesBetweenMatches = 1000;

}  // namespace

bool has_caught_up(const RunState& state, const Hardware& hardware) {
  const Config& config = state.config;
  const int generation = state.metrics.generation;
  if (!state.teacher || generation % (kGamesBetweenMatches / config.selfplay.games + 1) != 0)
    return false;
  const PlayerContext context = player_context_on(hardware);
  Net teacher = *state.teacher;
  teacher.tactics = config.selfplay.search.tactics;
  const Limits limits{.nodes = config.selfplay.simulations};
  const std::vector entrants = {net_entrant("net", state.learnt_net(), limits, context),
                                net_entrant("teacher", teacher, limits, context)};
  const std::stop_token stop = hardware.ranks->stop_token();
  const auto score = [&](int games) {
    const std::uint64_t seed = derive_seed(config.seed, Stream::Takeover, generation, games);
    const Tournament match{entrants, {{0, 1}},         games,
                           seed,     hardware.threads, config.selfplay.max_stones};
    Openings openings(random_openings(config.game, seed));
    const std::vector<PlayedGame> played = play_tournament(match, openings, stop);
    return stop.stop_requested() ? 0 : Standings(match, played).pairings.front().score();
  };
  return score(kFirstLookGames) >= kLeastFirstScore && score(kTakeoverGames) >= 0.5;
}

}  // namespace tengen
