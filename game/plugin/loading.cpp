#include <filesystem>

#include "game/plugin/plugin.h"
#include "support/platform/shared_library.h"
#include "support/text.h"

namespace tengen {
namespace {

template <class Game>
Rules add_described(void* describe, std::string_view path) {
  Game described;
  reinterpret_cast<void (*)(Game*)>(describe)(&described);
  return add_plugin(described, path);
}

}  // namespace

Rules load_plugin(std::string_view game) {
  const std::string path(trim(game).substr(kPluginPrefix.size()));
  if (const std::optional<Rules> loaded = find_plugin(game)) return *loaded;
  return at_place(quote(game), [&] {
    if (path.ends_with(".py") || path.find(".py:") != std::string::npos)
      throw InputError("a game in Python needs the Python package's command: python -m tengen");
    std::error_code unreadable;
    if (!std::filesystem::is_regular_file(path, unreadable))
      throw InputError(
          "there is no such file; give a game's library, as in plugin:build/libhex.so");
    const auto symbol = [&](const char* name) {
      return at_place("it cannot be loaded", [&] {
        return load_symbol(std::filesystem::absolute(path), name, Symbols::Private);
      });
    };
    if (void* const describe = symbol("tengen_game_v2"))
      return add_described<game_v2::Game>(describe, path);
    if (void* const describe = symbol("tengen_game_v1"))
      return add_described<game_v1::Game>(describe, path);
    throw InputError(
        "it is not a game: it must define tengen_game_v1 or tengen_game_v2, as <tengen/game.h> and "
        "<tengen/board_game.h> declare");
  });
}

}  // namespace tengen
