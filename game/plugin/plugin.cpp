#include "game/plugin/plugin.h"

#include <algorithm>
#include <deque>

#include "game/plugin/plugin_mechanics.h"
#include "support/text.h"

namespace tengen {
namespace {

constexpr std::size_t kLongestPluginName = 32;

struct Plugin {
  std::string name;
  std::string path;
  PluginMechanics mechanics;
  NamedGame game{};
};

// Libraries stay loaded, and Rules point at these, for as long as the process lives.
std::deque<Plugin>& plugins() {
  static std::deque<Plugin> all;
  return all;
}

bool is_plugin_name(std::string_view name) {
  return !name.empty() && name.size() <= kLongestPluginName &&
         name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") == std::string_view::npos;
}

void check_description(const game_v1::Game& game) {
  if (game.name == nullptr || !is_plugin_name(game.name))
    throw InputError("its name must be 1 to {} of a-z, 0-9, - and _", kLongestPluginName);
  resized({.row_length = 0}, game.width, game.height);
  if (game.outcome == nullptr) throw InputError("it has no outcome function");
  if (game.symmetries > 0xFF) throw InputError("its symmetries are not among those of game.h");
  if (game.width != game.height && game.symmetries >= game_v1::kRisingDiagonalMirror)
    throw InputError("quarter turns and diagonal mirrors need a square board");
}

}  // namespace

bool is_plugin(std::string_view game) {
  return lower_case(trim(game).substr(0, kPluginPrefix.size())) == kPluginPrefix;
}

Rules add_plugin(const game_v1::Game& game, std::string_view path) {
  check_description(game);
  Plugin& plugin = plugins().emplace_front(
      Plugin{fmt::format("{}{}:{}x{}", kPluginPrefix, game.name, game.width, game.height),
             std::string(path), PluginMechanics(game)});
  plugin.game = {.name = plugin.name,
                 .title = game.name,
                 .summary = game.summary != nullptr ? game.summary : "",
                 .rules = {.width = game.width,
                           .height = game.height,
                           .row_length = 0,
                           .mechanics = &plugin.mechanics},
                 .look = game.is_hexagonal ? Look::Hexagons : Look::Lines,
                 .has_one_size = true,
                 .preset = "own-game"};
  if (!Position(plugin.game.rules).legal_moves().empty()) return plugin.game.rules;
  plugins().pop_front();
  throw InputError("Black has no legal move on the empty board");
}

Rules loaded_plugin(std::string_view game) {
  const std::string_view rest = trim(game).substr(kPluginPrefix.size());
  for (const Plugin& plugin : plugins()) {
    if (plugin.name == lower_case(trim(game)) || plugin.path == rest) return plugin.game.rules;
  }
  const std::vector<std::string_view> parts = split(rest, ":");
  if (parts.size() == 2 && is_plugin_name(parts[0])) {
    throw MissingPlugin(
        "the game is {0} on {1}, from a plugin that only the command line can load; pass --game "
        "plugin:PATH, where PATH is the library of {0}",
        parts[0], printable(parts[1].substr(0, 5)));
  }
  throw MissingPlugin("only the command line can load a plugin; if you trust it, pass --game {}",
                      shell_word(printable(trim(game).substr(0, 4096))));
}

std::vector<NamedGame> loaded_plugins() {
  std::vector<NamedGame> games;
  std::ranges::transform(plugins(), std::back_inserter(games), &Plugin::game);
  return games;
}

}  // namespace tengen
