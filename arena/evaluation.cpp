#include "arena/evaluation.h"

#include <fmt/format.h>

namespace tengen {

Report evaluate(const Event& event, Openings& openings, GameStore* store, MatchProgress& progress,
                const std::stop_token& stop) {
  std::optional<Sprt> sprt;
  if (event.sprt) {
    SprtSettings settings = *event.sprt;
    settings.listed_openings = openings.listed();
    sprt.emplace(settings);
    progress.may_end_early();
  }
  std::stop_source end;
  const std::stop_callback relay(stop, [&] { end.request_stop(); });
  MatchRunner runner(
      event.tournament, openings, end.get_token(), [&](std::span<const PlayedGame> so_far) {
        const PlayedGame& game = so_far.back();
        if (sprt) sprt->add(game.number, game.group_for(0));
        if (sprt && sprt->has_ended()) end.request_stop();
        if (game.was_stored) return progress.count_earlier();
        if (!game.forfeit.empty()) {
          progress.print(fmt::format("{} forfeits game {}: {}",
                                     event.tournament.entrants[game.loser()].name, game.number + 1,
                                     game.forfeit));
        }
        progress.count([&] {
          return report_line(
              Report(event, runner.tournament(), {so_far.begin(), so_far.end()}, sprt));
        });
      });
  runner.use_store(store);
  play_event(event, runner, [&](std::int64_t games) { progress.expect(games); });

  std::vector<PlayedGame> games = runner.games();
  // A match's games are in order.
  if (sprt && sprt->has_ended()) games.resize(sprt->games());
  Report report(event, runner.tournament(), std::move(games), sprt);
  progress.finish(std::ssize(report.games), [&] { return report_line(report); });
  return report;
}

}  // namespace tengen
