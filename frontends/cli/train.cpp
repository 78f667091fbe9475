#include <algorithm>
#include <iostream>

#include "arena/players/ladder.h"
#include "frontends/cli/commands.h"
#include "frontends/cli/common.h"
#include "frontends/cli/stop_deadline.h"
#include "model/torch/backend.h"
#include "search/mcts/constants.h"
#include "support/alarm.h"
#include "support/line_input.h"
#include "support/text.h"
#include "trainer/config/config_file.h"
#include "trainer/config/settings.h"
#include "trainer/reports/progress.h"
#include "trainer/startup/net_start.h"
#include "trainer/training.h"

namespace tengen {
namespace {

constexpr std::string_view kPresetsHelp =
    R"(The presets gomoku, standard, renju, caro, caro6 and connect6 take minutes.
With -strong after the name, they take an hour or more. The preset long trains
a strong net further, which --init names. The other presets are connect4,
othello, go, own-game, own-model, gomoku-gpu, teacher-gpu, student-gpu,
tictactoe and alphazero.
To share a run among processes or machines, start it with mpiexec -n N.
)";

struct TrainOptions : ConfigOptions {
  std::optional<std::string> out;
  std::optional<double> minutes;
  std::optional<std::string> init;
  std::optional<std::string> games_from;
  bool lockstep = false;

  double seconds() const { return minutes ? *minutes * 60 : kNoTimeLimit; }

  explicit TrainOptions(CommandLine& line) {
    Flags(line, *this)
        .config(*this)
        .text("--out", out, "DIR", "Keep the run in this directory (default: runs/NAME)")
        .number("--generations", generations, 0, kMostGenerations,
                "Train until the run has this many generations")
        .number("--minutes", minutes, 0.0, kMostMinutesFlag,
                "Stop after this many minutes; the run can be resumed")
        .text("--init", init, "NET", "Start a new run from this net")
        .text("--games-from", games_from, "RUN",
              "Train on another run's stored games (offline games) before any self-play")
        .flag("--lockstep", lockstep,
              "Print each generation as JSON, and wait for a line of input before the next")
        .shared({Shared::Seed, Shared::Game, Shared::Threads, Shared::Model, Shared::Json})
        .parse({"", "tictactoe", "gomoku-strong --minutes 60",
                "--game renju --set search.simulations=200"},
               kPresetsHelp);
  }
};

// The command that started a run of the first release must still resume it, though that command
// now implies another shape of net.
void keep_released_shape(Config& config, const Config& stored, const ConfigText& text,
                         const std::optional<Net>& first_net) {
  // A run took the shape of its first net, whatever its config said.
  if (first_net && stored.net == first_net->shape) config.net = stored.net;
  // The presets had `lines` nets, and a plugin's had a `resnet`.
  const std::pair kinds(stored.net.kind, config.net.kind);
  if (text.is_preset && (kinds == std::pair(NetKind::Lines, NetKind::Pairs) ||
                         kinds == std::pair(NetKind::Resnet, NetKind::Cells))) {
    config.net = stored.net;
    config.growth = stored.growth;
  }
}

// A run keeps its `stored` settings, except for those that this command names.
Config config_for(const TrainOptions& options, const ConfigText& text,
                  const std::optional<Net>& first_net, const std::optional<Config>& stored) {
  Config config = stored.value_or(Config());
  if (first_net && !stored) config.net = first_net->shape;
  if (options.host.learner && !stored) apply_config(config, find_config(kModelPreset));
  if (options.config || !stored) apply_config(config, text);
  if (stored) keep_released_shape(config, *stored, text, first_net);
  if (first_net && !stored && !options.config) config.game = first_net->rules;
  apply_flags(config, options);
  return config;
}

// Without a config to name it after, a run is named after its game.
std::filesystem::path run_path(const TrainOptions& options, const ConfigText& text,
                               const std::optional<Net>& first_net) {
  if (options.out) return *options.out;
  std::string name =
      options.config ? text.name : to_string(config_for(options, text, first_net, {}).game);
  if (options.host.learner) name += "-model";
  std::ranges::replace(name, ':', '-');
  return std::filesystem::path("runs") / name;
}

// The flags that a resuming command must repeat, since the run does not store them.
std::string unstored_flags(const TrainOptions& options) {
  std::string flags;
  if (options.games_from) flags += " --games-from " + shell_word(*options.games_from);
  if (options.device != CommonOptions().device) flags += " --device " + shell_word(options.device);
  return flags;
}

std::string closing_summary(const TrainOptions& options, const RunDirectory& directory,
                            const Config& config, const Training& training) {
  const Metrics& metrics = training.metrics();
  if (options.json) return to_json(metrics) + '\n';
  const std::string program = program_name();
  const std::string run = shell_word(directory.path().string()) + code_flags(options);
  const bool finished = metrics.generation >= config.generations;
  std::string words =
      fmt::format("{} at generation {} of {}: {} games in {}.\n", finished ? "Finished" : "Stopped",
                  metrics.generation, std::max(config.generations, metrics.generation),
                  metrics.games, format_duration(metrics.seconds));
  for (const std::string& line : curve_verdict(training.ratings())) words += line + '\n';
  if (metrics.rating) {
    words += fmt::format("Elo on the ladder: {}.\n", to_string(*metrics.rating));
    if (const auto caveat = ladder_caveat(config.game)) words += *caveat + '\n';
  }
  return words +
         fmt::format("Resume it:   {} train --out {}{}{}\n", program, run, unstored_flags(options),
                     finished
                         ? fmt::format(" --generations {}", std::max(2 * metrics.generation, 1))
                         : "") +
         fmt::format("Measure it:  {} eval {}\n", program, run) +
         fmt::format("Play it:     {} play {}\n", program, run);
}

std::string describe(const Hardware& hardware) {
  const int ranks = hardware.ranks->seat().ranks;
  return fmt::format("{}{} {}{}", ranks > 1 ? fmt::format("{} ranks of ", ranks) : "",
                     hardware.threads, hardware.threads == 1 ? "thread" : "threads",
                     hardware.device.gpu ? ", " + hardware.device.name : "");
}

struct Run {
  RunDirectory directory;
  Config config;
  std::unique_ptr<Training> training;
};

RunStart model_start(const TrainOptions& options, const Config& config, const Hardware& hardware) {
  if (hardware.ranks->seat().ranks > 1) throw InputError("a model in Python trains on one rank");
  check_config(config);
  check_memory(config, hardware);
  // The model's own weights are the first, so they replace those of a run that has learnt nothing.
  return {.learner = options.host.learner(config),
          .started_from_another_net = [](const RunDirectory&) { return false; }};
}

Run open_run(const TrainOptions& options, const Hardware& hardware) {
  const Notify tell = options.host.notify ? options.host.notify : notify;
  const bool has_model = options.host.learner != nullptr;
  if (options.init && has_model)
    throw InputError(
        "--init is for Tengen's own nets; a model starts from the weights that it has");
  std::optional<Net> first_net;
  if (options.init) first_net = load_net(*options.init);
  const ConfigText text = chosen_config(options, first_net);
  const RunDirectory directory(run_path(options, text, first_net));
  const std::optional<Config> stored = stored_config(directory, tell);
  const Config config = config_for(options, text, first_net, stored);
  std::optional<OfflineGames> offline;
  if (options.games_from) {
    at_place("--games-from", [&] {
      offline = OfflineGames(RunDirectory(*options.games_from), directory, config.game);
    });
  }
  auto training = std::make_unique<Training>(
      directory, config,
      has_model ? model_start(options, config, hardware) : net_start(config, first_net, hardware),
      hardware, tell, offline);
  warn_of_ineffective_settings(
      options, text, {&config, 1},
      {.has_first_net = first_net || stored,
       .has_batches =
           [&](const NetShape& shape) { return has_model || plays_on_gpu(shape, hardware.device); },
       .has_model = has_model});
  return {directory, config, std::move(training)};
}

void lead(const TrainOptions& options, const Run& run, const Hardware& hardware,
          const std::stop_token& stop, StopDeadline& deadline) {
  const Metrics start = run.training->metrics();
  if (start.generation < run.config.generations && !options.lockstep) {
    std::cerr << fmt::format("{} {}: {}, net {}, {}. Ctrl-C stops, and the same command resumes.\n",
                             start.generation > 0 ? "Resuming" : "Starting",
                             run.directory.path().string(), to_string(run.config.game),
                             run.training->learner().description(), describe(hardware));
  }
  const double seconds = options.seconds();
  TrainingProgress progress(start, run.config, seconds);
  const auto words = [&] {
    return closing_summary(options, run.directory, run.config, *run.training);
  };
  deadline.set_exit_message(words());
  run.training->run(seconds, stop, [&](const Metrics& metrics) {
    deadline.set_exit_message(words());
    if (!options.lockstep) return progress.show(metrics, run.training->ratings());
    std::cout << Json{{"generation_done", Json::parse(to_json(metrics))}} << '\n' << std::flush;
    if (!read_line(std::cin)) hardware.ranks->request_stop();
  });
  deadline.set_exit_message("");
  std::cout << words() << std::flush;
}

}  // namespace

int run_train(CommandLine& line) {
  const TrainOptions options(line);
  if (options.host.train) {
    const Hardware alone{options.threads, chosen_device(options)};
    options.host.train(*open_run(options, alone).training, options.seconds());
    return 0;
  }
  const std::stop_token stop = options.host.stop_token();
  Hardware hardware{.ranks = join_ranks(notify)};
  const Ranks::Seat seat = hardware.ranks->seat();
  hardware.threads =
      options.given_threads.value_or(std::max(1, options.threads / seat.core_sharers));
  if (!hardware.ranks->leads()) {
    // Wait for the leader first, so that a mistake that all ranks share is reported only once.
    if (std::optional<RunState> state = await_leader(*hardware.ranks)) {
      at_place(fmt::format("rank {}", seat.rank), [&] {
        hardware.device = chosen_device(options, seat.local_rank);
        assist(*state, net_start(state->config, {}, hardware), hardware, stop);
      });
    }
    return 0;
  }
  StopDeadline deadline(stop);
  std::optional<Run> run;
  try {
    hardware.device = chosen_device(options, seat.local_rank);
    run = open_run(options, hardware);
  } catch (const InputError&) {
    // The other ranks exit cleanly, so that the MPI launcher adds no errors of its own.
    dismiss(*hardware.ranks);
    hardware.ranks.reset();
    throw;
  }
  lead(options, *run, hardware, stop, deadline);
  return stop.stop_requested() ? kInterruptedStatus : 0;
}

int run_settings(CommandLine& line) {
  CommonOptions options;
  bool of_players = false;
  Flags(line, options)
      .flag("--players", of_players, "List the constants of a net's search instead")
      .parse({"", "--players"});
  std::cout << (of_players ? search_constants_reference() : settings_reference());
  return 0;
}

}  // namespace tengen
