// Plays random games to find the mistakes in a game's rules that would spoil a run.
#pragma once

#include <algorithm>
#include <array>
#include <stop_token>
#include <string>
#include <vector>

#include "game/rules.h"

namespace tengen {

struct GameCheck {
  // An explanation of the shortest example of each kind of mistake.
  std::vector<std::string> mistakes;
  // Findings that may be intended, but are worth a look.
  std::vector<std::string> notes;
  // The finished games, counted by Result, and the sum of their stones.
  std::array<int, 4> results{};
  std::int64_t stones = 0;

  int games() const { return results[1] + results[2] + results[3]; }
  double mean_length() const { return static_cast<double>(stones) / std::max(games(), 1); }
};

GameCheck check_game(const Rules& rules, int games, std::uint64_t seed,
                     const std::stop_token& stop = {});

}  // namespace tengen
