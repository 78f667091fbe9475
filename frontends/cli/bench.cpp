#include <algorithm>
#include <iostream>

#include "frontends/cli/commands.h"
#include "frontends/cli/common.h"
#include "model/cpu/instructions.h"
#include "search/signature.h"
#include "support/text.h"
#include "trainer/config/config_file.h"
#include "trainer/config/settings.h"
#include "trainer/reports/benchmark.h"
#include "trainer/reports/progress.h"

namespace tengen {
namespace {

// Plain and Signature run only if --only names them.
enum class Part : std::uint8_t { Inference, SelfPlay, Training, AlphaBeta, Uct, Plain, Signature };
constexpr std::array<std::string_view, 7> kPartNames = {
    "inference", "selfplay", "training", "alphabeta", "uct", "plain", "signature"};

struct BenchOptions : ConfigOptions {
  std::vector<std::string> parts;
  double seconds = 5;
  std::optional<std::string> init;

  explicit BenchOptions(CommandLine& line) {
    Flags(line, *this)
        .config(*this)
        .repeated("--only", parts, "PART",
                  "Measure only inference, selfplay, training, alphabeta or uct. The part plain is "
                  "untuned LibTorch, and signature is a checksum that changes when any search does")
        .number("--seconds", seconds, 0.01, 3600.0, "Measure each part for this long (default: 5)")
        .text("--net", init, "NET", "Use this net instead of random weights")
        .shared({Shared::Game, Shared::Threads, Shared::Json})
        .parse({"", "--only inference --set net.kind=resnet --threads 1"});
  }
};

Benchmark set_up(const BenchOptions& options) {
  Config config;
  std::optional<Net> net;
  if (options.init) net = load_net(*options.init);
  const ConfigText text = chosen_config(options, net);
  apply_config(config, text);
  if (net) config.game = net->rules;
  apply_flags(config, options);
  if (net) {
    check_plays(*net, config.game);
    net->rules = config.game;
    config.net = net->shape;
  }
  check_config(config);
  const Hardware hardware{options.threads, chosen_device(options)};
  check_memory(config, hardware);
  warn_of_ineffective_settings(options, text, {&config, 1},
                               {.has_batches = [](const NetShape&) { return true; }});
  return {config, net ? *net : random_net(config.game, config.net, config.seed), hardware,
          options.seconds};
}

}  // namespace

int run_bench(CommandLine& line) {
  const BenchOptions options(line);
  std::vector<Part> parts;
  for (const std::string& list : options.parts) {
    for (const std::string_view name : split(list, ",")) {
      parts.push_back(
          static_cast<Part>(at_place("--only", [&] { return parse_choice(name, kPartNames); })));
    }
  }
  const auto wanted = [&](Part part) {
    return (parts.empty() && part < Part::Plain) || std::ranges::count(parts, part) > 0;
  };
  const Benchmark benchmark = set_up(options);
  const Rules& rules = benchmark.config.game;

  const std::string& device = benchmark.hardware.device.name;
  Json result = {{"threads", options.threads}, {"simd", vector_instructions()}, {"device", device}};
  if (!options.json) {
    std::cout << fmt::format("{}, net {}, {} threads, {}, {}\n", to_string(rules),
                             to_string(benchmark.config.net), options.threads,
                             vector_instructions(), device);
  }
  const auto report = [&](const char* key, std::string_view unit, double rate) {
    result[key] = std::llround(rate);
    if (!options.json)
      std::cout << fmt::format("{:>12.0f} {} a second\n", rate, unit) << std::flush;
  };
  const auto nodes_per_second = [&](std::string_view player) {
    return benchmark.nodes_per_second(make_entrant(parse_player(player), rules, {}));
  };
  if (benchmark.hardware.device.gpu) {
    // A GPU's first calls load kernels and record graphs, which takes seconds.
    Benchmark warm_up = benchmark;
    warm_up.seconds = 1;
    if (wanted(Part::Inference) || wanted(Part::SelfPlay)) warm_up.evaluations_per_second();
    if (wanted(Part::SelfPlay)) warm_up.selfplay_per_second();
    if (wanted(Part::Training)) warm_up.samples_per_second();
  }
  if (wanted(Part::Plain))
    report("plain_evals_per_s", "plain evaluations", benchmark.plain_evaluations_per_second());
  if (wanted(Part::Inference))
    report("evals_per_s", "evaluations", benchmark.evaluations_per_second());
  if (wanted(Part::SelfPlay)) {
    const Benchmark::SelfPlaySpeed speed = benchmark.selfplay_per_second();
    report("selfplay_sims_per_s", "self-play simulations", speed.simulations);
    report("selfplay_evals_per_s", "self-play evaluations", speed.evaluations);
    if (speed.load && !options.json)
      std::cout << fmt::format("{:12} {}\n", "", to_string(*speed.load));
  }
  if (wanted(Part::Training))
    report("train_samples_per_s", "training samples", benchmark.samples_per_second());
  if (wanted(Part::AlphaBeta) && (rules.has_rows() || !parts.empty()))
    report("alphabeta_nodes_per_s", "alphabeta nodes", nodes_per_second("alphabeta"));
  if (wanted(Part::Uct))
    report("uct_sims_per_s", "uct simulations", nodes_per_second("uct,rollouts=random"));
  if (wanted(Part::Signature)) {
    const std::string signature = search_signature();
    result["signature"] = signature;
    if (!options.json) std::cout << fmt::format("signature {}\n", signature);
  }
  if (options.json) print_json(result);
  return 0;
}

}  // namespace tengen
