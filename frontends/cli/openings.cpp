#include <iostream>

#include "arena/openings/book_making.h"
#include "arena/progress.h"
#include "frontends/cli/commands.h"
#include "frontends/cli/common.h"
#include "game/notation.h"
#include "support/platform/durable_files.h"
#include "support/platform/signals.h"
#include "support/text.h"

namespace tengen {

int run_openings(const Options& options) {
  const std::stop_token stop = stop_on_interrupt();
  if (!options.out)
    throw InputError("openings needs a file to write, as in: openings book.txt --game renju");
  // Readers take these for other formats.
  for (const std::string_view other : {".sgf", ".lib", ".psq", ".rec", ".rif", ".sav"}) {
    if (extension_of(*options.out) == other)
      throw InputError(
          "openings are written as move lists; name a .txt file, which convert turns into {}",
          other);
  }
  std::vector<PlayerSpec> named;
  if (options.player) refuse_clock(named.emplace_back(parse_player(*options.player)), "openings");
  const Rules rules = choose_rules(options, named);
  const OpeningJudge judge(named.empty() ? best_judge(rules) : named.front(), rules,
                           player_context(options, 0), kBookSimulations);
  check_writable(*options.out);

  std::vector<MoveList> book;
  {
    MatchProgress progress("opening");
    progress.expect(options.count);
    book = make_book({rules, options.count, options.seed.value_or(1), options.threads}, judge, stop,
                     [&] { progress.count(); });
  }
  if (book.empty() && stop.stop_requested()) return kInterruptedStatus;
  if (book.empty()) {
    throw InputError(
        "the judge finds no opening of {} even; try another --player, or a shallower search",
        to_string(rules));
  }
  if (std::ssize(book) < options.count && !stop.stop_requested())
    notify(fmt::format("the openings have run out: the judge finds only {} of {} even", book.size(),
                       to_string(rules)));
  std::string lines;
  for (const MoveList& moves : book) lines += to_string(moves) + '\n';
  save_file(*options.out, lines, notify);
  if (options.json) {
    print_json({{"game", to_string(rules)}, {"openings", book.size()}, {"file", *options.out}});
  } else {
    std::cerr << fmt::format("Wrote {} opening{} to {}.\n", book.size(),
                             book.size() == 1 ? "" : "s", printable(*options.out));
  }
  return stop.stop_requested() ? kInterruptedStatus : 0;
}

}  // namespace tengen
