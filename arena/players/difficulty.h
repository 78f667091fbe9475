// Difficulty levels: plain names for players, from a beginner's opponent to the strongest that
// Tengen has.
#pragma once

#include <string_view>
#include <vector>

#include "arena/players/player_spec.h"

namespace tengen {

struct Difficulty {
  // One word, in lower case.
  std::string_view name;
  // The specification that parse_player reads.
  std::string_view player;
};

// The weakest comes first. Every game has the same names.
std::vector<Difficulty> difficulties(const Rules& rules);

// Returns the player for a difficulty's name, ignoring case. Any other text is returned unchanged.
std::string_view resolve_difficulty(std::string_view text, const Rules& rules);

// A difficulty keeps its own name as the specification's text.
PlayerSpec parse_player_or_difficulty(std::string_view text, const Rules& rules);

}  // namespace tengen
