// Users' own games. A library runs its own code, so only `load_plugin` opens one, and only the
// command line or the user's own program may lead to that. Everything else finds a game among those
// that are loaded. All these functions are thread-safe.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "game/games/games.h"
#include "game/plugin/tengen/board_game.h"
#include "support/error.h"

namespace tengen {

struct GameFunctions;

inline constexpr std::string_view kPluginPrefix = "plugin:";

// A file or a request needs a game that is not loaded. That does not mean that it is damaged.
class MissingPlugin : public InputError {
 public:
  using InputError::InputError;
};

// Whether a game's name is plugin:PATH, or plugin:NAME:WxH as files have it.
bool is_plugin(std::string_view game);

// A game that is described wrongly is an InputError. A path that is loaded is not loaded again.
Rules load_plugin(std::string_view game);
Rules add_plugin(const game_v1::Game& game, std::string_view path = "");
Rules add_plugin(const game_v2::Game& game, std::string_view path = "");
Rules add_plugin(const game_v2::Game& game, GameFunctions functions, std::string_view path);

// Makes this plugin the one that its name stands for, as it was when it was added. Any other game
// is ignored.
void prefer_plugin(const Rules& rules);

// Finds a loaded plugin by either form of its name, or throws MissingPlugin.
Rules loaded_plugin(std::string_view game);
std::optional<Rules> find_plugin(std::string_view game);

std::vector<NamedGame> loaded_plugins();

}  // namespace tengen
