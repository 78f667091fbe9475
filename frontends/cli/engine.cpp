#include <iostream>

#include "frontends/cli/commands.h"
#include "frontends/cli/common.h"
#include "frontends/protocols/protocols.h"
#include "support/parallel.h"
#include "support/text.h"

namespace tengen {
namespace {

struct EngineOptions : CommonOptions {
  std::string player = "net";
  std::optional<std::string> protocol;
  bool ponder = false;

  explicit EngineOptions(CommandLine& line) {
    Flags(line, *this)
        .text("player", player, "", "The player that chooses the moves (default: net)")
        .text("--protocol", protocol, "NAME",
              "Speak gomocup, connect6 or gtp (default: the game's usual one)")
        .flag("--ponder", ponder, "Think on the opponent's time too")
        .time_limit("Set the time per turn until the manager sets a limit (default: 1000)")
        .shared({Shared::Game, Shared::Device, Shared::Model})
        .number("--threads", given_threads, 1, kMaxThreads,
                "Search on this many threads until the manager sets a number (default: 1)")
        .parse({"runs/gomoku", "--protocol connect6 --ms 500", "--protocol gtp --game othello"},
               players_help());
  }
};

}  // namespace

int run_engine(CommandLine& line) {
  const EngineOptions options(line);
  PlayerSpec player = parse_player(options.player);
  refuse_clock(player, "engine");
  // Tournaments allow one core, unless they say otherwise.
  if (!player.threads) player.threads = options.given_threads;
  Rules rules = choose_rules(options, {&player, 1});
  auto speak = usual_protocol(rules);
  if (options.protocol) {
    constexpr std::array<std::string_view, 3> kProtocols = {"gomocup", "connect6", "gtp"};
    const int chosen =
        at_place("--protocol", [&] { return parse_choice(*options.protocol, kProtocols); });
    speak = std::array{speak_gomocup, speak_connect6, speak_gtp}[chosen];
    if (chosen > 0 && !options.game && !player.game())
      rules = parse_rules(speak == speak_gtp ? "go" : "connect6");
  }
  // A bad option should stop the command now, and not come back as a reply in mid-game.
  make_entrant(player, rules, {});

  Engine engine(player, player_context(options, Engine::kDefaultMilliseconds));
  engine.set_pondering(options.ponder);
  speak(engine, rules, std::cin, std::cout);
  return 0;
}

}  // namespace tengen
