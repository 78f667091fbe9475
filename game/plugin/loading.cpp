#include <filesystem>

#include "game/plugin/plugin.h"
#include "support/platform/shared_library.h"
#include "support/text.h"

namespace tengen {

Rules load_plugin(std::string_view game) {
  const std::string path(trim(game).substr(kPluginPrefix.size()));
  return at_place(quote(game), [&] {
    std::error_code unreadable;
    if (!std::filesystem::is_regular_file(path, unreadable))
      throw InputError(
          "there is no such file; give a game's library, as in plugin:build/libhex.so");
    void* const describe = at_place("it cannot be loaded", [&] {
      return load_symbol(std::filesystem::absolute(path), "tengen_game_v1", Symbols::Private);
    });
    if (describe == nullptr)
      throw InputError(
          "it is not a game: it must define tengen_game_v1, as <tengen/game.h> declares");
    game_v1::Game described;
    reinterpret_cast<decltype(&tengen_game_v1)>(describe)(&described);
    return add_plugin(described, path);
  });
}

}  // namespace tengen
