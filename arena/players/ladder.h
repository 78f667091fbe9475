// The fixed strengths that set the scale of ratings. Each is a number of nodes, so it plays the
// same on any machine: first alpha-beta's, and then those of a net in nets/ladder/, which never
// changes.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "model/net.h"
#include "search/mcts/settings.h"

namespace tengen {

struct LadderLevel {
  std::int64_t nodes;
  // Measured on 15x15 freestyle, and used as it is for other games.
  double elo;
};

inline constexpr int kAlphaBetaLevels = 5;

// Level n is entry n - 1.
inline constexpr std::array<LadderLevel, 9> kLadder = {{
    {4, 0},
    {200, 360},
    {1500, 690},
    {10000, 1050},
    {80000, 1330},
    {400, 1610},
    {1600, 1840},
    {6400, 2040},
    {25600, 2230},
}};

// In a game without rows, `uct` takes alpha-beta's levels with so many rollouts.
inline constexpr std::array<int, kAlphaBetaLevels> kLadderRollouts = {4, 40, 200, 1000, 5000};

// kAlphaBetaLevels for a game that has no net for the levels above.
int top_level(const Rules& rules);
// A sentence for any game but the one that the levels were measured in.
std::optional<std::string> ladder_caveat(const Rules& rules);
// If there is none, that is an InputError.
Net ladder_net(const Rules& rules);
// Sets the constants that its levels were measured with, whatever the defaults have become.
void keep_to_the_ladder(SearchSettings& settings);

}  // namespace tengen
