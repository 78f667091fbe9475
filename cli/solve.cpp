#include <iostream>

#include "cli/commands.h"
#include "cli/common.h"
#include "cli/record_input.h"
#include "game/notation.h"
#include "model/shipped_nets.h"
#include "search/prover/solver.h"
#include "support/error.h"
#include "support/files.h"

namespace tengen {
namespace {

constexpr double kSolvingMilliseconds = 10'000;
// The tables are cleared for each position, so a short search does better with small ones.
constexpr double kSolvingBytesPerMillisecond = 32'000;
constexpr double kMostSolvingBytes = 512.0 * kMebibyte;

// By Obstacle: for JSON, and for people.
constexpr std::array<std::array<std::string_view, 2>, 4> kReasons = {{
    {"", ""},
    {"time", "the time ran out; try a longer --ms"},
    {"nodes", "the nodes ran out"},
    {"no_attack", "every attack that was tried fails, for both sides"},
}};

void print_solution(const Position& position, const Solution& solution, double milliseconds,
                    bool as_json) {
  const auto& [reason, explanation] = kReasons[static_cast<int>(solution.obstacle)];
  if (as_json) {
    Json json = {{"result", result_word(solution.proof)},
                 {"line", points_json(solution.line)},
                 {"nodes", solution.nodes},
                 {"ms", std::round(milliseconds * 10) / 10}};
    if (!reason.empty()) json["reason"] = reason;
    print_json(json);
  } else {
    const std::string detail =
        reason.empty() ? to_string(solution.line, " ") : std::string(explanation);
    std::cout << fmt::format("{} to move: {}{}{} ({} nodes)\n", to_string(position.to_move()),
                             to_string(solution.proof), detail.empty() ? "" : ": ", detail,
                             solution.nodes);
  }
  std::cout << std::flush;
}

}  // namespace

int run_solve(const Options& options) {
  const double milliseconds = options.milliseconds.value_or(kSolvingMilliseconds);
  const auto bytes = static_cast<std::size_t>(std::clamp<double>(
      kSolvingBytesPerMillisecond * milliseconds * options.threads, kMebibyte, kMostSolvingBytes));
  std::optional<Rules> rules;
  std::optional<Solver> solver;
  int number = 0;
  for_each_input(options, {}, [&](const Record& record) {
    if (const Rules& wanted = record.position.rules(); rules != wanted) {
      rules = wanted;
      solver.emplace(wanted,
                     has_shipped_net(wanted) ? cpu_evaluators(shipped_net(wanted), options.threads)
                                             : EvaluatorFactory(),
                     options.threads, bytes);
    }
    const Stopwatch clock;
    const Solution solution = solver->solve(record.position, Budget({milliseconds}, {}));
    if (options.file && !options.json) std::cout << fmt::format("{}. ", ++number);
    print_solution(record.position, solution, clock.milliseconds(), options.json);
  });
  return 0;
}

}  // namespace tengen
