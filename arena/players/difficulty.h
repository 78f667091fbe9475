// Plain names for players, from a beginner's opponent to the strongest that Tengen has.
#pragma once

#include <string_view>
#include <vector>

#include "game/rules.h"

namespace tengen {

struct Difficulty {
  // One word, in lower case.
  std::string_view name;
  // As parse_player reads it.
  std::string_view player;
};

// The weakest first. Every game has the same names.
std::vector<Difficulty> difficulties(const Rules& rules);

// The player for a difficulty's name, in either case; any other text is returned as it is.
std::string_view player_named(std::string_view text, const Rules& rules);

}  // namespace tengen
