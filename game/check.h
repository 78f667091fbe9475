// Plays random games to find the mistakes in a game's rules that would spoil a run.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "game/rules.h"

namespace tengen {

struct GameCheck {
  // The shortest example of each kind, explained.
  std::vector<std::string> mistakes;
  // What may be meant, but is worth a look.
  std::vector<std::string> notes;
  // Of the games that were played to their end: by Result, and all their stones.
  std::array<int, 4> results{};
  std::int64_t stones = 0;
};

GameCheck check_game(const Rules& rules, int games, std::uint64_t seed);

}  // namespace tengen
