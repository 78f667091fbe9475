#include <iostream>

#include "arena/pool.h"
#include "frontends/cli/commands.h"
#include "frontends/cli/common.h"
#include "frontends/cli/stop_deadline.h"
#include "model/torch/backend.h"
#include "support/platform/durable_files.h"
#include "support/text.h"
#include "trainer/compare/experiment.h"
#include "trainer/config/config_file.h"

namespace tengen {
namespace {

constexpr int kPoolGamesPerRun = 200;

struct CompareOptions : ConfigOptions {
  std::vector<std::string> varied;
  int seeds = 3;
  std::optional<double> minutes;
  std::optional<int> games;
  std::optional<std::string> out;
  std::optional<std::string> init;

  explicit CompareOptions(CommandLine& line) {
    Flags(line, *this)
        .config(*this)
        .repeated(
            "--vary", varied, "KEY=A,B...",
            "Try these values of a setting; with several settings, every combination is a variant")
        .number("--seeds", seeds, 1, 100, "Train each variant with this many seeds (default: 3)")
        .number("--minutes", minutes, 0.0, kMostMinutesFlag, "Train each run for this many minutes")
        .number("--generations", generations, 0, kMostGenerations,
                "Train each run for this many generations")
        .number("--games", games, 1, kMostGamesFlag,
                "Play this many rating games for each run (default: 200)")
        .time_limit("Limit the rating games by time per turn, and not by rating.simulations")
        .text("--out", out, "DIR", "Keep the runs and the results in this directory")
        .text("--init", init, "NET", "Start every run from this net")
        .shared({Shared::Openings, Shared::Seed, Shared::Game, Shared::Threads, Shared::Json})
        .parse({"--vary learner.rate=0.01,0.04 --generations 40 --out runs/rate",
                "renju --vary net.layers=2,4 --minutes 5 --out runs/depth"},
               "Ctrl-C stops, and the same command resumes. A command with more values, seeds,\n"
               "training or games extends the comparison.\n");
  }
};

// What the command does not name stays as the runs began, since another release's defaults may
// differ.
Config unnamed_settings(const std::filesystem::path& folder, const ComparisonPlan& lineup) {
  for (const Variant& variant : lineup.variants) {
    for (const std::string& name : variant.runs) {
      const RunDirectory run(folder / name);
      std::optional<RunState> state;
      if (run.holds_run()) state = last_intact_state(run, [](const std::string&) {});
      if (!state) continue;
      state->config.seed = Config().seed;
      return state->config;
    }
  }
  return {};
}

Config base_config(Config config, const CompareOptions& options, const ConfigText& text,
                   const std::optional<Net>& first_net) {
  if (first_net) config.net = first_net->shape;
  apply_config(config, text);
  if (first_net && !options.config) config.game = first_net->rules;
  apply_flags(config, options);
  if (options.minutes) config.generations = kMostGenerations;
  return config;
}

}  // namespace

int run_compare(CommandLine& line) {
  const CompareOptions options(line);
  const std::stop_token stop = stop_on_interrupt();
  if (options.varied.empty() || !options.out ||
      options.minutes.has_value() == options.generations.has_value()) {
    throw InputError(
        "compare needs --vary, --out, and one of --minutes and --generations, as in: "
        "compare --vary learner.rate=0.01,0.04 --generations 40 --out runs/rate");
  }
  const std::filesystem::path folder = *options.out;
  std::optional<Net> first_net;
  if (options.init) first_net = load_net(*options.init);
  const ConfigText text = chosen_config(options, first_net);
  const Hardware hardware{options.threads, chosen_device(options)};
  const SettingsUse use{first_net.has_value(),
                        [&](const NetShape& shape) { return plays_on_gpu(shape, hardware.device); },
                        !options.milliseconds};
  const auto plan = [&](const Config& unnamed, const Notify& tell) {
    return plan_comparison(base_config(unnamed, options, text, first_net), options.varied,
                           options.seeds, use, tell);
  };
  const ComparisonPlan lineup =
      plan(unnamed_settings(folder, plan({}, [](const std::string&) {})), notify);
  const std::optional<OpeningChoice> openings =
      chosen_openings(options, lineup.configs.front().game);
  const std::int64_t games = std::ssize(lineup.configs) * options.games.value_or(kPoolGamesPerRun);
  if (games > kMostPoolGames)
    throw InputError("--games: the pool would exceed the limit of {} games", kMostPoolGames);
  Experiment experiment(folder, lineup,
                        options.minutes ? std::optional(*options.minutes * 60) : std::nullopt,
                        first_net, hardware, notify);
  warn_of_ineffective_settings(options, text, lineup.configs, use);
  std::cerr << fmt::format("Comparing {} runs in {}. Ctrl-C stops, and the same command resumes.\n",
                           lineup.configs.size(), folder.string());
  const StopDeadline deadline(stop);
  experiment.train(stop);
  if (!stop.stop_requested())
    experiment.play(static_cast<int>(games), options.milliseconds, openings,
                    player_context(options, 0), stop);
  if (stop.stop_requested()) return kInterruptedStatus;

  const std::vector<OutcomeRow> rows = experiment.outcome();
  const std::filesystem::path chart = chart_file(folder);
  write_file_atomically(chart, outcome_chart(rows));
  if (options.json) {
    Json json = outcome_json(rows, folder);
    json["chart"] = chart.string();
    print_json(json);
  } else {
    std::cout << outcome_table(rows)
              << fmt::format("The chart:   {}\nThe runs:    {} serve --runs {}{}\n", chart.string(),
                             program_name(), shell_word(folder.string()), code_flags(options));
  }
  return 0;
}

}  // namespace tengen
