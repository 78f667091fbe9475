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

// One game in this many is spent on the final match against the starting player.
constexpr int kGamesPerCheck = 5;

struct TuneOptions : CommonOptions {
  std::optional<std::string> player;
  std::vector<std::string> varied;
  int games = 2000;

  explicit TuneOptions(CommandLine& line) {
    Flags(line, *this)
        .text("player", player, "", "The player whose options the tuning starts from")
        .repeated("--vary", varied, "KEY=LOW..HIGH",
                  "Tune this option within this range; repeat the flag for more options")
        .number(
            "--games", games, 1, kMostGamesFlag,
            "Play this many games, of which a fifth test the result against the starting player "
            "(default: 2000)")
        .time_limit("Set the time per turn if the player has no limit of its own (default: 100)")
        .shared({Shared::Openings, Shared::Seed, Shared::Game, Shared::Threads, Shared::Json,
                 Shared::Device, Shared::Model})
        .parse({"net,nodes=200 --vary exploration=0.2..2 --vary sharpness=0.2..1.5"},
               players_help());
  }
};

}  // namespace

int run_tune(CommandLine& line) {
  const TuneOptions options(line);
  const std::stop_token stop = stop_on_interrupt();
  if (!options.player || options.varied.empty()) {
    throw InputError(
        "tune needs a player and a range, as in: tune net,nodes=200 --vary exploration=0.5..3");
  }
  const PlayerSpec start = parse_player(*options.player);
  const Rules rules = choose_rules(options, {&start, 1});
  Tuner tuner(start, options.varied, rules, player_context(options, kMatchMilliseconds));
  const int pairs = (options.games + 1) / 2;
  const int checking_pairs = pairs / kGamesPerCheck;
  Tournament tournament{
      {}, {}, 2 * (pairs - checking_pairs), options.seed.value_or(1), options.threads};
  const OpeningChoice choice =
      chosen_openings(options, rules).value_or(OpeningChoice(OpeningChoice::Kind::Balanced, rules));
  warn_of_ineffective_options(options, std::array{tuner.tuned()}, rules);

  std::vector<Pairing> check;
  {
    MatchProgress progress;
    progress.expect(std::int64_t{2} * pairs);
    Openings openings = choice.open(
        tournament.seed,
        effort_of(std::array{tuner.tuned()}, options.milliseconds.value_or(kMatchMilliseconds)),
        stop, progress.notifier());
    const OnGame on_game = [&](std::span<const PlayedGame>) {
      progress.count([&] { return tuner.tuned().text; });
    };
    tuner.tune(tournament, openings, stop, on_game);
    tournament.entrants = {tuner.entrant(tuner.tuned()), tuner.entrant(start)};
    check = MatchRunner(tournament, openings, stop, on_game, pairs - checking_pairs)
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
