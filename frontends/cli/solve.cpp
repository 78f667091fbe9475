#include <iostream>

#include "frontends/analysis/solving.h"
#include "frontends/analysis/words.h"
#include "frontends/cli/commands.h"
#include "frontends/cli/common.h"
#include "frontends/cli/record_input.h"
#include "frontends/cli/test_score.h"
#include "game/notation.h"
#include "support/error.h"
#include "support/files.h"

namespace tengen {
namespace {

constexpr std::size_t kMostSolvingBytes = 512 * kMebibyte;

// Whether the solution has the exact result that the record states, if it states one, and the
// score.
std::optional<bool> is_right(const Record& record, const Solution& solution) {
  const std::optional<int> value = record.exact_value();
  if (!value) return std::nullopt;
  if (solution.score) return solution.score == to_number<int>(record.root().value(kExactScore));
  return result_word(solution.proof) == result_word(*value);
}

void print_solution(const Record& record, const Solution& solution, double milliseconds,
                    bool as_json) {
  const std::optional<bool> right = is_right(record, solution);
  const auto by = [](std::optional<int> score) {
    return score.value_or(0) != 0 ? fmt::format(" by {}", std::abs(score.value_or(0))) : "";
  };
  const std::string_view expected = result_word(record.exact_value().value_or(0));
  const std::optional<int> expected_score =
      solution.score ? to_number<int>(record.root().value(kExactScore)) : std::nullopt;
  if (as_json) {
    Json json = solution_json(solution, record.rules(), milliseconds);
    if (right) json.update(Json{{"expected", expected}, {"right", *right}});
    if (expected_score) json["expected_score"] = *expected_score;
    print_json(json);
  } else {
    std::string detail =
        move_names(solution.line, record.rules()) + std::string(reason_phrase(solution.obstacle));
    if (solution.obstacle == Obstacle::Time) detail += "; try a longer --ms";
    std::cout << fmt::format(
        "{} to move: {}{}{} ({} nodes){}\n", to_string(record.last_position().to_move()),
        solution.score ? std::string(result_word(solution.proof)) + by(solution.score)
                       : to_string(solution.proof),
        detail.empty() ? "" : ": ", detail, solution.nodes,
        right == false ? fmt::format("; the file says {}{}", expected, by(expected_score)) : "");
  }
  std::cout << std::flush;
}

}  // namespace

int run_solve(CommandLine& line) {
  RecordOptions options;
  Flags(line, options)
      .position(options, "A record file with any number of positions")
      .time_limit("Set the time per position (default: 10000)")
      .shared({Shared::Game, Shared::Threads, Shared::Json})
      .parse({"--moves h8a1i8a2h9a4i9c1", "puzzles.txt --game renju --ms 100",
              "--game mnk:4x4x4 --moves ''", "endgames.obf"});
  const double milliseconds = options.milliseconds.value_or(kSolvingMilliseconds);
  std::optional<Rules> rules;
  std::optional<Solver> solver;
  int number = 0;
  for_each_input(options, {}, [&](const Record& record) {
    if (const Rules& wanted = record.position.rules(); rules != wanted) {
      rules = wanted;
      solver.emplace(make_solver(wanted, milliseconds, options.threads, kMostSolvingBytes));
    }
    const Position position = record.last_position();
    const Stopwatch clock;
    const Solution solution = solver->solve(position, Budget({milliseconds}, {}));
    if (options.file && !options.json) std::cout << fmt::format("{}. ", ++number);
    print_solution(record, solution, clock.milliseconds(), options.json);
  });
  return 0;
}

}  // namespace tengen
