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
namespace {

struct OpeningsOptions : CommonOptions {
  std::optional<std::string> out;
  int count = 1000;
  std::optional<std::string> player;

  explicit OpeningsOptions(CommandLine& line) {
    Flags(line, *this)
        .text("out", out, "", "The file to write, with a move list on each line")
        .number("--count", count, 1, kMostOpenings, "Write this many openings (default: 1000)")
        .text("--player", player, "PLAYER",
              "Judge the balance with this player, whose limit sets the deepest search (default: "
              "net,nodes=16000, or alphabeta or uct in a game without a shipped net)")
        .shared({Shared::Seed, Shared::Game, Shared::Threads, Shared::Json, Shared::Device,
                 Shared::Model})
        .parse({"book.txt --game gomoku:20 --count 500", "book.txt --player runs/mine,nodes=4000"},
               players_help());
  }
};

}  // namespace

int run_openings(CommandLine& line) {
  const OpeningsOptions options(line);
  const std::stop_token stop = stop_on_interrupt();
  if (!options.out)
    throw InputError("openings needs a file to write, as in: openings book.txt --game renju");
  // A file with one of these extensions would be read back as another format.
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
        "no balanced opening of {} was found; try another --player, or a shallower search",
        to_string(rules));
  }
  if (std::ssize(book) < options.count && !stop.stop_requested())
    notify(fmt::format("the openings have run out: only {} balanced ones of {} were found",
                       book.size(), to_string(rules)));
  std::string lines;
  for (const MoveList& moves : book) lines += move_names(moves, rules, "") + '\n';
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
