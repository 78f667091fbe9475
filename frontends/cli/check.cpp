#include "game/check.h"

#include <fmt/format.h>

#include <iostream>

#include "frontends/cli/commands.h"
#include "frontends/cli/common.h"
#include "support/text.h"

namespace tengen {
namespace {

struct CheckOptions : CommonOptions {
  int games = 1000;

  explicit CheckOptions(CommandLine& line) {
    Flags(line, *this)
        .number("--games", games, 1, kMostGamesFlag, "Play this many games (default: 1000)")
        .shared({Shared::Seed, Shared::Game, Shared::Json})
        .parse({"--game plugin:build/libhex.so"});
  }
};

}  // namespace

int run_check(CommandLine& line) {
  const CheckOptions options(line);
  if (!options.game) throw InputError("check needs a game, as in: check --game plugin:libhex.so");
  const Rules rules = parse_rules(*options.game);
  const GameCheck check = check_game(rules, options.games, options.seed.value_or(1));
  const auto [unfinished, black, white, draws] = check.results;
  if (options.json) {
    print_json({{"game", to_string(rules)},
                {"games", check.games()},
                {"black_wins", black},
                {"white_wins", white},
                {"draws", draws},
                {"mean_length", check.mean_length()},
                {"mistakes", check.mistakes},
                {"notes", check.notes}});
  } else {
    std::cout << fmt::format(
        "{}: {} random games of {:.1f} moves on average. Black won {}, White {}, and {} were "
        "drawn.\n",
        to_string(rules), check.games(), check.mean_length(), black, white, draws);
    for (const std::string& note : check.notes) std::cout << "Note: " << note << '\n';
    for (const std::string& mistake : check.mistakes) {
      std::cout << "Mistake: ";
      // A traceback has several lines.
      for (const std::string_view part : split(mistake, "\n")) std::cout << printable(part) << '\n';
    }
    if (check.mistakes.empty()) std::cout << "No mistake was found.\n";
  }
  std::cout << std::flush;
  if (!check.mistakes.empty()) throw InputError("{} has mistakes", *options.game);
  return 0;
}

}  // namespace tengen
