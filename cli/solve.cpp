#include "search/classic/solve.h"

#include <iostream>

#include "cli/commands.h"
#include "cli/common.h"
#include "cli/record_input.h"
#include "game/notation.h"
#include "support/error.h"

namespace tengen {

int run_solve(const Options& options) {
  constexpr double kDefaultMilliseconds = 10'000;
  int number = 0;
  for_each_input(options, {}, [&](const Record& record) {
    const Stopwatch clock;
    const Solution solution =
        solve(record.position, Budget({options.milliseconds.value_or(kDefaultMilliseconds)}, {}));
    if (options.json) {
      print_json({{"result", result_word(solution.proof)},
                  {"line", points_json(solution.line)},
                  {"nodes", solution.nodes},
                  {"ms", std::round(clock.milliseconds() * 10) / 10}});
    } else {
      std::cout << fmt::format(
          "{}{} to move: {}{}{} ({} nodes)\n", options.file ? fmt::format("{}. ", ++number) : "",
          to_string(record.position.to_move()), to_string(solution.proof),
          solution.line.empty() ? "" : ": ", to_string(solution.line, " "), solution.nodes);
    }
    std::cout << std::flush;
  });
  return 0;
}

}  // namespace tengen
