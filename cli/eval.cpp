#include <algorithm>
#include <iostream>

#include "arena/report.h"
#include "cli/commands.h"
#include "cli/common.h"
#include "cli/interrupt.h"
#include "game/records/record_file.h"
#include "search/classic/ladder.h"
#include "support/status_lines.h"
#include "support/text.h"
#include "trainer/run_directory.h"

namespace tengen {
namespace {

constexpr double kMatchMilliseconds = 100;
constexpr int kMatchGames = 100;
constexpr int kLadderGames = 20;
constexpr int kMostSprtGames = 20'000;
constexpr double kSecondsPerPlainLine = 5;

struct Plan {
  Rules rules;
  Tournament tournament;
  // By entrant.
  std::vector<std::optional<double>> fixed_ratings{};
  std::string scale{};
};

// One player for each saved net of the run that `text` names, each with the options that it has.
std::vector<PlayerSpec> checkpoint_players(const std::string& text) {
  const PlayerSpec run = parse_player(text);
  std::vector<PlayerSpec> players;
  const GenerationFiles nets = RunDirectory(run.name).nets();
  for (const int generation : nets.generations()) {
    players.push_back(parse_player(nets[generation].string() +
                                   text.substr(text.find(run.name) + run.name.size())));
  }
  if (players.empty())
    throw InputError("--checkpoints needs a run's directory, not {}", quote(run.name));
  return players;
}

// Each player meets every level, and the player before it.
void add_ladder(Plan& plan) {
  Tournament& tournament = plan.tournament;
  const int players = static_cast<int>(tournament.entrants.size());
  for (int level = 1; level <= std::ssize(kLadder); ++level) {
    tournament.entrants.push_back(ladder_entrant(level, plan.rules));
    plan.fixed_ratings.emplace_back(kLadder[level - 1].elo);
  }
  for (int player = 0; player < players; ++player) {
    if (player > 0) tournament.pairings.emplace_back(player, player - 1);
    for (int level = players; level < std::ssize(tournament.entrants); ++level)
      tournament.pairings.emplace_back(player, level);
  }
  plan.scale = "Elo is on the ladder's scale, where level 1 is 0.";
}

void add_round_robin(Plan& plan) {
  Tournament& tournament = plan.tournament;
  for (int a = 0; a < std::ssize(tournament.entrants); ++a) {
    for (int b = a + 1; b < std::ssize(tournament.entrants); ++b)
      tournament.pairings.emplace_back(a, b);
  }
  plan.fixed_ratings.back() = 0;
  plan.scale = fmt::format("Elo is relative to {}.", tournament.entrants.back().name);
}

Plan make_plan(const Options& options) {
  const bool on_ladder = options.players.size() == 1;
  if (options.players.empty()) throw InputError("eval needs a player, as in: eval runs/gomoku");
  if (options.sprt && options.players.size() != 2)
    throw InputError("--sprt needs exactly two players");
  if (options.elo0 >= options.elo1) throw InputError("--elo0 must be less than --elo1");
  if (options.checkpoints && !on_ladder)
    throw InputError("--checkpoints needs one run and no other player");

  std::vector<PlayerSpec> players;
  std::ranges::transform(options.players, std::back_inserter(players), parse_player);
  if (options.checkpoints) players = checkpoint_players(options.players.front());
  int games = on_ladder ? kLadderGames : kMatchGames;
  if (options.sprt) games = kMostSprtGames;
  Plan plan{choose_rules(options, players),
            {{}, {}, options.games.value_or(games), options.seed.value_or(1), options.threads}};
  const Equipment shared = equipment(options, kMatchMilliseconds);
  for (const PlayerSpec& player : players) {
    plan.tournament.entrants.push_back(make_entrant(player, plan.rules, shared));
    plan.fixed_ratings.emplace_back();
  }
  on_ladder ? add_ladder(plan) : add_round_robin(plan);
  return plan;
}

void save_games(RecordWriter& writer, const Plan& plan, std::span<const PlayedGame> games) {
  const std::vector<Entrant>& entrants = plan.tournament.entrants;
  for (const PlayedGame& game : games) {
    Record record{Position(plan.rules),
                  {entrants[game.entrants[0]].name, entrants[game.entrants[1]].name, "", "UTF-8",
                   game.result}};
    if (!game.forfeit.empty()) record.notes.comment = "Forfeit: the loser " + game.forfeit;
    for (const Point move : game.moves) record.play(move);
    writer.add(record);
  }
  writer.write();
}

class MatchProgress {
 public:
  explicit MatchProgress(const Tournament& tournament) : tournament_(tournament) {}
  ~MatchProgress() { status_.redraw({}); }

  void show(std::span<const PlayedGame> games) {
    const PlayedGame& game = games.back();
    if (!game.forfeit.empty()) {
      status_.print(fmt::format("{} forfeits game {}: {}", tournament_.entrants[game.loser()].name,
                                game.number + 1, game.forfeit));
    }
    if (clock_.seconds() - shown_at_ < (status_.is_terminal() ? 0.1 : kSecondsPerPlainLine)) return;
    shown_at_ = clock_.seconds();
    const std::size_t total = tournament_.pairings.size() * tournament_.games_per_pairing;
    const double done = static_cast<double>(games.size()) / static_cast<double>(total);
    const std::string line = fmt::format("game {}/{}  {} left", games.size(), total,
                                         format_duration(shown_at_ / done - shown_at_));
    status_.is_terminal() ? status_.redraw({progress_bar(done) + " " + line}) : status_.print(line);
  }

 private:
  const Tournament& tournament_;
  StatusLines status_;
  Stopwatch clock_;
  double shown_at_ = 0;
};

}  // namespace

int run_eval(const Options& options) {
  const std::stop_token stop = stop_on_interrupt();
  const Plan plan = make_plan(options);
  const Tournament& tournament = plan.tournament;
  Openings openings = options.openings ? Openings(read_openings(*options.openings, plan.rules))
                                       : Openings(plan.rules, tournament.seed);
  std::optional<RecordWriter> writer;
  if (options.save) writer.emplace(*options.save).check(plan.rules);
  std::optional<Sprt> sprt;
  if (options.sprt) sprt = {options.elo0, options.elo1};

  double ratio = 0;
  const auto update_test = [&](std::span<const PlayedGame> games) {
    if (!sprt || std::abs(ratio) >= Sprt::kBound) return;
    ratio = sprt->log_likelihood_ratio(Standings(tournament, games).pairings.front());
  };

  std::vector<PlayedGame> games;
  {
    MatchProgress progress(tournament);
    games = play_tournament(tournament, openings, stop, [&](std::span<const PlayedGame> so_far) {
      progress.show(so_far);
      // The test looks at all the games, so it runs less often as they mount up.
      if (so_far.size() % (2 + so_far.size() / 200 * 2) == 0) update_test(so_far);
      return std::abs(ratio) < Sprt::kBound;
    });
  }
  update_test(games);
  const Standings standings(tournament, games);
  const Report report{tournament, standings, fit_ratings(plan.fixed_ratings, standings.pairings),
                      plan.scale, sprt,      ratio};
  if (options.json) {
    Json json = report_json(report);
    json["game"] = to_string(plan.rules);
    json["forfeits"] = Json::array();
    for (const PlayedGame& game : games) {
      if (game.forfeit.empty()) continue;
      json["forfeits"].push_back({{"player", tournament.entrants[game.loser()].name},
                                  {"game", game.number + 1},
                                  {"reason", game.forfeit}});
    }
    print_json(json);
  } else {
    std::cout << report_text(report);
  }
  if (writer && !games.empty()) save_games(*writer, plan, games);
  return stop.stop_requested() ? kInterruptedStatus : 0;
}

}  // namespace tengen
