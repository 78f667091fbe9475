// pbrain-tengen [PLAYER]: a Gomocup engine that needs no LibTorch.
#include <iostream>

#include "frontends/protocols/protocols.h"
#include "game/games/games.h"
#include "support/platform/system.h"
#include "support/text.h"

namespace tengen {
namespace {

constexpr std::string_view kUsage =
    "Usage: pbrain-tengen [PLAYER]\n"
    "A Gomocup engine. PLAYER is a .safetensors file or a run's directory, with any ,KEY=VALUE.\n"
    "Without one, it plays a GAME.safetensors that lies beside it, or else the net inside it.\n";

// Managers pass no arguments.
Net net_beside_or_shipped(const Rules& rules) {
  const std::filesystem::path file =
      program_file().replace_filename(fmt::format("{}.safetensors", game_of(rules).name));
  if (!std::filesystem::exists(file)) return shipped_net(rules);
  Net net = load_net(file);
  at_place(file.string(), [&] { check_plays(net, rules); });
  return net;
}

void run_pbrain(const std::vector<std::string>& arguments) {
  if (arguments.size() > 1) throw InputError("give one player at most; see --help");
  if (arguments == std::vector<std::string>{"--help"}) return void(std::cout << kUsage);
  const PlayerSpec player = parse_player(arguments.empty() ? "net" : arguments.front());
  refuse_clock(player, "pbrain-tengen");
  const Rules rules = player.game().value_or(Rules());
  // A bad option should stop it now, and not come back as a reply in mid-game.
  if (!arguments.empty()) make_entrant(player, rules, {});
  Engine engine(player, {.default_milliseconds = Engine::kUsualMilliseconds,
                         .usual_net = net_beside_or_shipped});
  (rules.stones_per_turn == 2 ? speak_connect6 : speak_gomocup)(engine, rules, std::cin, std::cout);
}

}  // namespace
}  // namespace tengen

int main(int argc, char** argv) {
  try {
    tengen::run_pbrain(tengen::program_arguments(argc, argv));
    return 0;
  } catch (const std::exception& error) {
    // A manager shows this line to its user.
    std::cout << "ERROR " << tengen::printable(error.what()) << '\n';
    return dynamic_cast<const tengen::InputError*>(&error) != nullptr ? 2 : 1;
  }
}
