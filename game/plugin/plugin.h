// Users' own games. A library runs its own code, so only `load_plugin` opens one, and only the
// command line may lead to that. Everything else finds a game among those that are loaded.
#pragma once

#include <string_view>
#include <vector>

#include "game/games/games.h"
#include "game/plugin/tengen/game.h"
#include "support/error.h"

namespace tengen {

inline constexpr std::string_view kPluginPrefix = "plugin:";

// A file or a request is for a game that is not loaded. It may well be whole.
class MissingPlugin : public InputError {
 public:
  using InputError::InputError;
};

// Whether a game's name is plugin:PATH, or plugin:NAME:WxH as files have it.
bool is_plugin(std::string_view game);

// These two must come before any other thread uses a game's name. A game that is not filled in
// rightly is an InputError.
Rules load_plugin(std::string_view game);
Rules add_plugin(const game_v1::Game& game, std::string_view path = "");

// By either of its names. Otherwise it throws MissingPlugin.
Rules loaded_plugin(std::string_view game);

std::vector<NamedGame> loaded_plugins();

}  // namespace tengen
