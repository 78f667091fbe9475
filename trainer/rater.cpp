#include "trainer/rater.h"

#include "arena/standings.h"
#include "model/torch/backend.h"
#include "players/roster.h"
#include "search/classic/ladder.h"
#include "search/mcts/net_player.h"
#include "support/alarm.h"

namespace tengen {
namespace {

constexpr double kFirstCostGuess = 0.2;
// The same in every run, so that ratings can be compared.
constexpr std::uint64_t kOpeningSeed = 0;

}  // namespace

Rater::Rater(const Config& config, Hardware hardware)
    : rules_(config.game),
      settings_(config.rating),
      hardware_(std::move(hardware)),
      openings_(config.game, kOpeningSeed),
      cost_seconds_(kFirstCostGuess) {}

void Rater::rate_if_due(const Net& net, bool last, Metrics& metrics, const std::stop_token& stop) {
  const double allowance = settings_.time_share * metrics.seconds - metrics.rating_seconds;
  if (settings_.games == 0 || allowance < (last ? kFirstCostGuess : 2 * cost_seconds_)) return;

  const Stopwatch clock;
  const EvaluatorFactory evaluators = player_evaluators(net, hardware_.threads, hardware_.device);
  const Limits limits{.nodes = settings_.simulations};
  const Entrant entrant{"net", limits, [&] {
                          return std::make_unique<NetPlayer>(rules_, evaluators,
                                                             playing_settings(net, limits));
                        }};
  const Tournament match{{entrant, ladder_entrant(settings_.level, rules_)},
                         {{0, 1}},
                         settings_.games,
                         kOpeningSeed,
                         hardware_.threads};
  const Alarm out_of_time(last ? allowance : allowance / 2, stop);
  const std::vector<PlayedGame> games = play_tournament(match, openings_, out_of_time.token());
  const double seconds = clock.seconds();
  metrics.rating_seconds += seconds;
  metrics.seconds += seconds;
  // Until whole ratings fit, aim a little higher each time.
  const bool whole = std::ssize(games) == settings_.games;
  cost_seconds_ =
      seconds * (whole ? 1.2
                       : std::min(4.0, 1.2 * settings_.games /
                                           std::max(1.0, static_cast<double>(games.size()))));
  if (games.size() < 2) return;
  const std::array<std::optional<double>, 2> fixed = {std::nullopt,
                                                      kLadder[settings_.level - 1].elo};
  metrics.rating = fit_ratings(fixed, Standings(match, games).pairings).front();
}

}  // namespace tengen
