#include <iostream>

#include "arena/openings/balanced_openings.h"
#include "arena/progress.h"
#include "arena/report.h"
#include "arena/tuner.h"
#include "frontends/cli/commands.h"
#include "frontends/cli/common.h"
#include "support/error.h"
#include "support/platform/signals.h"

namespace tengen {
namespace {

constexpr int kTuningGames = 2000;
// One in so many of the games goes to the match that checks the result.
constexpr int kGamesPerCheck = 5;

}  // namespace

int run_tune(const Options& options) {
  const std::stop_token stop = stop_on_interrupt();
  if (!options.player || options.varied.empty()) {
    throw InputError(
        "tune needs a player and a range, as in: tune net,nodes=200 --vary exploration=0.5..3");
  }
  const PlayerSpec start = parse_player(*options.player);
  const Rules rules = choose_rules(options, {&start, 1});
  Tuner tuner(start, options.varied, rules, player_context(options, kMatchMilliseconds));
  const int pairs = (options.games.value_or(kTuningGames) + 1) / 2;
  const int checking_pairs = pairs / kGamesPerCheck;
  Tournament venue{{}, {}, 2 * (pairs - checking_pairs), options.seed.value_or(1), options.threads};
  const OpeningChoice choice =
      chosen_openings(options, rules).value_or(OpeningChoice(OpeningChoice::Kind::Balanced, rules));
  notify_of_idle_options(options, std::array{tuner.tuned()}, rules);

  std::vector<Pairing> check;
  {
    MatchProgress progress;
    progress.expect(std::int64_t{2} * pairs);
    Openings openings = choice.open(
        venue.seed,
        effort_of(std::array{tuner.tuned()}, options.milliseconds.value_or(kMatchMilliseconds)),
        stop, progress.notifier());
    const OnGame on_game = [&](std::span<const PlayedGame>) {
      progress.count([&] { return tuner.tuned().text; });
    };
    tuner.tune(venue, openings, stop, on_game);
    venue.entrants = {tuner.entrant(tuner.tuned()), tuner.entrant(start)};
    check = Hall(venue, openings, stop, on_game, pairs - checking_pairs)
                .play_round(std::vector(checking_pairs, Opponents(0, 1)));
  }

  Json json = {{"player", tuner.tuned().text}};
  std::string text = tuner.tuned().text + '\n';
  if (!check.empty()) {
    const Pairing& match = check.front();
    const Rating lead = RatingFit(open_pool(2).fixed, check).rating(0);
    json.update(Json{{"wins", match.wins}, {"draws", match.draws}, {"losses", match.losses}});
    add_rating(json, "elo", lead);
    json["distinct_openings"] = match.distinct_openings;
    text +=
        fmt::format("Against {}, from {} openings: {} wins, {} draws, {} losses, {}.\n",
                    start.label(), match.distinct_openings, match.wins, match.draws, match.losses,
                    shut_out_text(tally_of(0, check), lead).value_or("Elo " + to_string(lead)));
  }
  options.json ? print_json(json) : void(std::cout << text);
  return stop.stop_requested() ? kInterruptedStatus : 0;
}

}  // namespace tengen
