#include <iostream>

#include "frontends/cli/commands.h"
#include "frontends/cli/common.h"
#include "frontends/protocols/protocols.h"
#include "support/text.h"

namespace tengen {

int run_engine(const Options& options) {
  PlayerSpec player = parse_player(options.player.value_or("net"));
  refuse_clock(player, "engine");
  // Tournaments allow one core, unless they say otherwise.
  if (!player.threads) player.threads = options.given_threads;
  Rules rules = choose_rules(options, {&player, 1});
  bool connect6 = rules.stones_per_turn == 2;
  if (options.protocol) {
    constexpr std::array<std::string_view, 2> kProtocols = {"gomocup", "connect6"};
    connect6 =
        at_place("--protocol", [&] { return parse_choice(*options.protocol, kProtocols); }) == 1;
  }
  if (connect6 && !options.game && !player.game()) rules = parse_rules("connect6");
  // A bad option should stop the command now, and not come back as a reply in mid-game.
  make_entrant(player, rules, {});

  Engine engine(player, player_context(options, Engine::kUsualMilliseconds));
  engine.set_pondering(options.ponder);
  (connect6 ? speak_connect6 : speak_gomocup)(engine, rules, std::cin, std::cout);
  return 0;
}

}  // namespace tengen
