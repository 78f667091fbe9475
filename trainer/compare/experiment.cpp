#include "trainer/compare/experiment.h"

#include <algorithm>
#include <atomic>
#include <utility>

#include "arena/event.h"
#include "arena/openings/balanced_openings.h"
#include "arena/players/identity.h"
#include "arena/progress.h"
#include "support/alarm.h"
#include "support/parallel.h"
#include "trainer/compare/progress.h"
#include "trainer/config/settings.h"
#include "trainer/startup/net_start.h"
#include "trainer/training.h"

namespace tengen {
namespace {

namespace fs = std::filesystem;

fs::path lock_file_in(const fs::path& folder) { return folder / ".comparison.lock"; }

// Version 1 knew its players by name alone. They are the nets that are there now, before any run is
// trained again.
void add_checksums(const fs::path& folder, std::vector<std::string>& players) {
  for (std::string& player : players) {
    if (player.find(kNetMark) != std::string::npos) continue;
    std::string checksum = "gone";
    damage_in(
        [&] { checksum = checksum_of(load_net(folder / player.substr(0, player.rfind('@')))); });
    player += std::string(kNetMark) + checksum;
  }
}

// Returns nothing if no comparison has begun. The runs hold the work, so a damaged file costs only
// the pool's games.
std::optional<Comparison> stored_comparison(const fs::path& folder, const Notify& notify) {
  std::optional<Comparison> stored;
  if (fs::exists(comparison_file(folder))) {
    if (const auto fault = damage_in([&] { stored = load_comparison(folder); }))
      notify(*fault + "; playing the pool's games again");
    if (stored) add_checksums(folder, stored->players);
  } else if (!fs::exists(lock_file_in(folder))) {
    const fs::path taken = fs::is_directory(folder) ? chart_file(folder) : folder;
    if (fs::exists(taken)) {
      throw InputError("{} is not a comparison's, and would be overwritten; choose another --out",
                       taken.string());
    }
  }
  return stored;
}

// A crash just after a generation's commit leaves its net and its line of metrics unwritten.
bool is_published(const RunDirectory& directory, int generation) {
  bool is_complete = false;
  damage_in([&] {
    const std::vector<Metrics> history = directory.load_metrics();
    is_complete = load_net(directory.path()).generation == generation && !history.empty() &&
                  history.back().generation == generation;
  });
  return is_complete;
}

}  // namespace

Experiment::Experiment(fs::path folder, ComparisonPlan lineup, std::optional<double> seconds,
                       std::optional<Net> first_net, Hardware hardware, const Notify& notify)
    : folder_(std::move(folder)),
      seconds_(seconds),
      first_net_(std::move(first_net)),
      hardware_(std::move(hardware)),
      seeds_(static_cast<int>(lineup.variants.front().runs.size())) {
  for (const Variant& variant : lineup.variants) {
    for (const std::string& name : variant.runs)
      runs_.push_back({name, lineup.configs[runs_.size()]});
  }
  // One thread for each run wastes least, unless that would leave cores without a run.
  const int threads = hardware_.device.gpu
                          ? hardware_.threads
                          : std::max(1, hardware_.threads / static_cast<int>(runs_.size()));
  comparison_ =
      stored_comparison(folder_, notify).value_or(Comparison{.variants = {}, .threads = threads});
  comparison_.variants = std::move(lineup.variants);
  for (Run& run : runs_) at_place(run.name, [&] { load_run(run); });

  lock_ = claim_folder(lock_file_in(folder_), "compare");
  save();
}

void Experiment::load_run(Run& run) const {
  check_memory(run.config, {comparison_.threads, hardware_.device}, runs_at_once());
  const RunDirectory directory = directory_of(run);
  if (!directory.holds_run()) return;
  std::optional<RunState> state = last_intact_state(directory, [](const std::string&) {});
  if (!state) return;
  state->config.generations = run.config.generations;
  if (const auto changes = describe_changes(state->config, run.config); !changes.empty())
    throw InputError("{} since this run began; use another --out for other settings",
                     changes.front());
  if (started_from_another_net(directory, run.config, first_net_))
    throw InputError("it began from another net; give the same --init, or use another --out");
  run.metrics = state->metrics;
  const double before_last = run.metrics.seconds - run.metrics.selfplay_seconds -
                             run.metrics.learning_seconds - run.metrics.rating_seconds;
  // The margin allows for a slow write, or a pause of the machine.
  if (run.metrics.generation > run.config.generations ||
      (seconds_ && before_last > 1.2 * *seconds_ + 5)) {
    throw InputError(
        "it is past that budget, at generation {} after {}; ask for more, or use another --out",
        run.metrics.generation, format_duration(run.metrics.seconds));
  }
}

double Experiment::share_done(const Run& run) const {
  const Metrics& last = run.metrics;
  if (last.generation >= run.config.generations) return 1;
  if (!seconds_) return 1.0 * last.generation / run.config.generations;
  // A run ends at the generation that is nearest to its time limit.
  const double reach = last.seconds + (last.selfplay_seconds + last.learning_seconds) / 2;
  return reach >= *seconds_ ? 1 : last.seconds / *seconds_;
}

int Experiment::runs_at_once() const {
  if (hardware_.device.gpu) return 1;
  return std::clamp(hardware_.threads / comparison_.threads, 1, static_cast<int>(runs_.size()));
}

void Experiment::save() const {
  write_file_atomically(comparison_file(folder_), encode_comparison(comparison_));
}

void Experiment::train(const std::stop_token& stop) {
  std::map<std::string, double> done;
  for (const Run& run : runs_) done[run.name] = share_done(run);
  RunsProgress progress(done);
  const auto train_one = [&](Run& run, const std::stop_token& stopped) {
    const Notify notify = [&](const std::string& news) {
      progress.print(fmt::format("tengen: {}: {}", run.name, news));
    };
    if (share_done(run) == 1 && is_published(directory_of(run), run.metrics.generation)) return;
    const Hardware hardware{comparison_.threads, hardware_.device};
    Training training(directory_of(run), run.config, net_start(run.config, first_net_, hardware),
                      hardware, notify);
    if (share_done(run) == 1) return;
    std::stop_source end;
    const std::stop_callback relay(stopped, [&] { end.request_stop(); });
    try {
      training.run(kNoTimeLimit, end.get_token(), [&](const Metrics& metrics) {
        run.metrics = metrics;
        progress.show(run.name, metrics, share_done(run));
        if (share_done(run) == 1) end.request_stop();
      });
    } catch (const Diverged&) {
      notify(
          fmt::format("training diverged, so generation {} plays for it", run.metrics.generation));
      progress.show(run.name, run.metrics, 1);
    }
  };
  // The runs train seed by seed, so that a machine's changing load falls on all variants alike.
  const std::size_t variants = comparison_.variants.size();
  std::atomic<std::size_t> next = 0;
  run_workers(runs_at_once(), stop, [&](int, const std::stop_token& stopped) {
    for (std::size_t job = next++; job < runs_.size() && !stopped.stop_requested(); job = next++)
      train_one(runs_[job % variants * seeds_ + job / variants], stopped);
  });
}

OpeningChoice Experiment::resume_pool(const std::vector<std::string>& players,
                                      const std::optional<OpeningChoice>& chosen,
                                      const Notify& notify) {
  using Kind = OpeningChoice::Kind;
  std::vector<Pairing>& results = comparison_.results;
  const int earlier_games = games_in(results);
  comparison_.set_players(players);
  const Rules& rules = runs_.front().config.game;
  const OpeningChoice random(Kind::Random, rules);
  const bool stays_random = !results.empty() && comparison_.openings == random.identity();
  OpeningChoice openings =
      chosen.value_or(stays_random ? random : OpeningChoice(Kind::Balanced, rules));
  if (std::exchange(comparison_.openings, openings.identity()) != openings.identity())
    results.clear();
  if (results.empty()) comparison_.openings_used = 0;
  if (const int dropped = earlier_games - games_in(results); dropped > 0)
    notify(fmt::format(
        "{} earlier games of the pool no longer count: their nets, limits or openings were others",
        dropped));
  return openings;
}

void Experiment::play(int games, std::optional<double> milliseconds,
                      const std::optional<OpeningChoice>& chosen, const PlayerContext& context,
                      const std::stop_token& stop) {
  Tournament pool{.entrants = {},
                  .pairings = {},
                  .seed = runs_.front().config.seed,
                  .threads = hardware_.threads};
  std::vector<std::string> players;
  std::vector<PlayerSpec> limited;
  for (const Run& run : runs_) {
    const int nodes = run.config.rating.simulations;
    Net net = load_net(directory_of(run).path());
    const std::string identity = fmt::format(
        "{}{}{}",
        milliseconds ? fmt::format("ms={}", *milliseconds) : fmt::format("nodes={}", nodes),
        kNetMark, checksum_of(net));
    players.push_back(fmt::format("{}@{},{}", run.name, run.metrics.generation, identity));
    limited.push_back({.limits = milliseconds ? Limits{milliseconds} : Limits{.nodes = nodes}});
    pool.entrants.push_back(net_entrant(run.name, std::move(net), limited.back().limits, context));
  }
  MatchProgress progress;
  Openings openings = resume_pool(players, chosen, progress.notifier())
                          .open(pool.seed, effort_of(limited, 0), stop, progress.notifier());
  std::vector<Pairing>& results = comparison_.results;
  OpeningKeys played;
  for (const Pairing& pairing : results) {
    for (const GameGroup& group : pairing.groups) played.insert(group.opening);
  }
  openings.skip(comparison_.openings_used, std::move(played));
  progress.expect(games - games_in(results));
  const OnGame on_game = [&](std::span<const PlayedGame>) { progress.count(); };
  MatchRunner runner(std::move(pool), openings, stop, on_game, comparison_.openings_used);
  play_pool(open_pool(static_cast<int>(runs_.size())), games, runner, results, [&](int used) {
    comparison_.openings_used += used;
    save();
  });
}

std::vector<OutcomeRow> Experiment::outcome() const {
  std::vector<OutcomeRow> rows = outcome_of(comparison_);
  for (std::size_t index = 0; index < rows.size(); ++index) {
    for (const Run& run : std::span(runs_).subspan(index * seeds_, seeds_))
      rows[index].seconds += run.metrics.seconds;
    rows[index].seconds /= seeds_;
  }
  return rows;
}

}  // namespace tengen
