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
    "This is a Gomocup engine. PLAYER is a .safetensors file or a run's directory,\n"
    "with optional ,KEY=VALUE options. Without a PLAYER, the engine uses the file\n"
    "GAME.safetensors in its own directory, or else its built-in net.\n";

// Match managers pass no arguments, so a file next to the program is the way to choose a net.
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
  Engine engine(player, {.default_milliseconds = Engine::kDefaultMilliseconds,
                         .default_net = net_beside_or_shipped});
  usual_protocol(rules)(engine, rules, std::cin, std::cout);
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
