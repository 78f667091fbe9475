#include <algorithm>
#include <iostream>

#include "arena/evaluation.h"
#include "arena/match_folder.h"
#include "arena/match_record.h"
#include "arena/openings/balanced_openings.h"
#include "arena/openings/listed_openings.h"
#include "arena/players/identity.h"
#include "arena/players/ladder.h"
#include "frontends/cli/commands.h"
#include "frontends/cli/common.h"
#include "game/records/record_writer.h"
#include "support/platform/signals.h"
#include "support/text.h"
#include "trainer/storage/run_directory.h"

namespace tengen {
namespace {

constexpr int kMatchGames = 100;
constexpr int kLadderGames = 20;
constexpr int kMostSprtGames = 20'000;

struct EvalOptions : CommonOptions {
  std::vector<std::string> players;
  std::optional<int> games;
  std::optional<int> pool;
  std::optional<int> draw_after;
  std::optional<std::string> save;
  std::optional<std::string> out;
  bool checkpoints = false;
  bool sprt = false;
  std::optional<double> elo0, elo1, alpha, beta;

  explicit EvalOptions(CommandLine& line) {
    Flags(line, *this)
        .repeated("players", players, "PLAYER", "One or more players")
        .number(
            "--games", games, 1, kMostGamesFlag,
            "Play this many games for each pair of players (default: 100; against the ladder, a "
            "pool of 100 for each player)")
        .number("--pool", pool, 1, kMostPoolGames,
                "Play this many games in all, choosing the pairs that narrow the confidence "
                "intervals most")
        .time_limit("Set the time per turn of players without a limit of their own (default: 100)")
        .number("--draw-after", draw_after, 1, kMostMoves,
                "Adjudicate a game as a draw once it has this many stones")
        .text("--save", save, "FILE", "Write the games to a .sgf, .lib, .psq or .txt file")
        .text("--out", out, "DIR",
              "Store each finished game there, so that the same command resumes the match")
        .flag("--checkpoints", checkpoints, "Rate every checkpoint of one run")
        .flag("--sprt", sprt,
              "Run a sequential probability ratio test (SPRT) on pentanomial results, which stops "
              "once it is clear whether the first player is better")
        .number("--elo0", elo0, -1000.0, 1000.0,
                "Set the Elo lead of the SPRT's null hypothesis (default: 0)")
        .number("--elo1", elo1, -1000.0, 1000.0,
                "Set the Elo lead of the SPRT's alternative hypothesis (default: 20)")
        .number("--alpha", alpha, 1e-6, 0.5, "Set the SPRT's false positive rate (default: 0.05)")
        .number("--beta", beta, 1e-6, 0.5, "Set the SPRT's false negative rate (default: 0.05)")
        .shared({Shared::Openings, Shared::OpeningRule, Shared::Seed, Shared::Game, Shared::Threads,
                 Shared::Json, Shared::Device, Shared::Model})
        .parse({"runs/gomoku", "runs/gomoku alphabeta --games 200 --ms 50",
                "net,nodes=800 greedy alphabeta,level=3", "runs/gomoku,nodes=400 --checkpoints",
                "net,clock=10000 gomocup:./pbrain-other,clock=10000",
                "gomocup:./new,name=new gomocup:./old,name=old --sprt --out test"},
               players_help());
  }
};

// One player for each checkpoint of the run that `text` names, each with the options in `text`.
std::vector<PlayerSpec> checkpoint_players(const std::string& text) {
  const PlayerSpec run = parse_player(text);
  std::vector<PlayerSpec> players;
  const GenerationFiles nets = RunDirectory(run.name).nets();
  for (const int generation : nets.generations()) {
    players.push_back(parse_player(nets[generation].string() +
                                   text.substr(text.find(run.name) + run.name.size())));
    if (run.options.contains("name"))
      players.back().options["name"] = fmt::format("{}@{}", run.label(), generation);
  }
  if (players.empty())
    throw InputError("--checkpoints needs a run's directory, not {}", quote(run.name));
  return players;
}

std::vector<PlayerSpec> players_of(const EvalOptions& options) {
  if (options.players.empty()) throw InputError("eval needs a player, as in: eval runs/gomoku");
  if (options.sprt && options.players.size() != 2)
    throw InputError("--sprt needs exactly two players");
  if (options.checkpoints && options.players.size() != 1)
    throw InputError("--checkpoints needs one run and no other player");
  if (options.pool && (options.games || options.sprt))
    throw InputError(
        "--pool sets the total number of games, so it cannot be used with --games or --sprt");
  if (options.opening_rule && options.openings)
    throw InputError(
        "--opening-rule starts from the empty board, so it cannot be used with --openings");
  if (options.checkpoints) return checkpoint_players(options.players.front());
  std::vector<PlayerSpec> players;
  std::ranges::transform(options.players, std::back_inserter(players), parse_player);
  return players;
}

std::optional<SprtSettings> sprt_of(const EvalOptions& options) {
  SprtSettings sprt{.ends_with_the_openings = !options.games};
  for (const auto& [flag, given, value] : {std::tuple("--elo0", options.elo0, &sprt.elo0),
                                           std::tuple("--elo1", options.elo1, &sprt.elo1),
                                           std::tuple("--alpha", options.alpha, &sprt.alpha),
                                           std::tuple("--beta", options.beta, &sprt.beta)}) {
    if (given && !options.sprt) notify(fmt::format("{} has no effect without --sprt", flag));
    *value = given.value_or(*value);
  }
  if (!options.sprt) return std::nullopt;
  if (sprt.elo0 >= sprt.elo1) throw InputError("--elo0 must be less than --elo1");
  if (sprt.alpha + sprt.beta >= 1)
    throw InputError("--alpha and --beta must add up to less than 1");
  return sprt;
}

bool is_on_ladder(const EvalOptions& options) { return options.players.size() == 1; }

Event event_for(const EvalOptions& options, std::span<const PlayerSpec> players,
                const Rules& rules) {
  const bool on_ladder = is_on_ladder(options);
  int games = on_ladder ? kLadderGames : kMatchGames;
  games = options.games.value_or(options.sprt ? kMostSprtGames : games);
  Tournament tournament{{}, {}, games, options.seed.value_or(1), options.threads};
  if (options.draw_after) tournament.draw_after = *options.draw_after;
  tournament.opening_rule = chosen_opening_rule(options, rules);
  const PlayerContext shared = player_context(options, kMatchMilliseconds);
  for (const PlayerSpec& player : players)
    tournament.entrants.push_back(make_entrant(player, rules, shared));
  if (!on_ladder) return round_robin(tournament, options.pool);
  std::optional<int> pool = options.pool;
  if (!pool && (options.checkpoints || !options.games))
    pool = std::min<std::int64_t>(std::ssize(players) * kAlphaBetaLevels * games, kMostPoolGames);
  return ladder_event(tournament, rules, pool);
}

OpeningChoice openings_for(const EvalOptions& options, std::span<const PlayerSpec> players,
                           const Rules& rules) {
  using Kind = OpeningChoice::Kind;
  std::optional<OpeningChoice> chosen = chosen_openings(options, rules);
  const Kind usual = default_openings_for(players, is_on_ladder(options));
  if (usual == Kind::Random && (options.opening_rule || (chosen && chosen->kind() != usual)))
    notify("the ladder was measured on random openings, so ratings from others are off its scale");
  return std::move(chosen).value_or(OpeningChoice(usual, rules));
}

// What must stay the same for a match to resume. The number of games, the SPRT and the threads may
// change.
MatchConditions conditions_of(const EvalOptions& options, const Event& event,
                              std::span<const PlayerSpec> players, const Rules& rules,
                              const OpeningChoice& openings) {
  const Tournament& tournament = event.tournament;
  MatchConditions conditions = {
      {"game", to_string(rules)},
      {"seed", std::to_string(tournament.seed)},
      {"openings", tournament.opening_rule ? std::string(to_string(*tournament.opening_rule))
                                           : openings.identity()},
      {"format", fmt::format("{}{}", event.pool ? "pool" : "round robin",
                             is_on_ladder(options) ? " on the ladder" : "")}};
  if (options.draw_after) conditions["draw after"] = std::to_string(*options.draw_after);
  const PlayerContext shared = player_context(options, kMatchMilliseconds);
  for (int number = 0; const PlayerSpec& player : players)
    conditions[fmt::format("player {}", ++number)] = identity_of(player, rules, shared);
  return conditions;
}

}  // namespace

int run_eval(CommandLine& line) {
  const EvalOptions options(line);
  const std::stop_token stop = stop_on_interrupt();
  const std::vector<PlayerSpec> players = players_of(options);
  const Rules rules = choose_rules(options, players);
  Event event = event_for(options, players, rules);
  event.sprt = sprt_of(options);
  const OpeningChoice choice = openings_for(options, players, rules);
  std::optional<MatchFolder> folder;
  if (options.out) {
    folder.emplace(*options.out, conditions_of(options, event, players, rules, choice), rules,
                   event.tournament, notify);
  }
  std::optional<RecordWriter> writer;
  if (options.save) writer.emplace(*options.save).check(rules);
  // The games are worth saving even if nobody reads the report.
  if (writer || folder) ignore_sigpipe();
  warn_of_ineffective_options(options, std::span(players).first(options.players.size()), rules);

  MatchProgress progress;
  Openings openings =
      options.opening_rule
          ? Openings(listed_openings(rules, {MoveList()}))
          : choice.open(event.tournament.seed,
                        effort_of(players, options.milliseconds.value_or(kMatchMilliseconds)), stop,
                        progress.notifier());
  const Report report = evaluate(event, openings, folder ? &*folder : nullptr, progress, stop);
  options.json ? print_json(report_json(report, rules)) : void(std::cout << report_text(report));
  if (writer && !report.games.empty()) {
    for (const PlayedGame& game : report.games)
      writer->add(record_of(game, rules, event.tournament));
    writer->write(notify);
  }
  return stop.stop_requested() ? kInterruptedStatus : 0;
}

}  // namespace tengen
