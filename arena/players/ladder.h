// The ladder: fixed opponents that anchor the Elo scale. Each level is a node limit, so it plays
// the same on any machine. The lower levels are alpha-beta, and the upper ones a net in
// nets/ladder/, which never changes.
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

// In a game without rows, `uct` plays alpha-beta's levels with these numbers of rollouts.
inline constexpr std::array<int, kAlphaBetaLevels> kLadderRollouts = {4, 40, 200, 1000, 5000};

// The top level is kAlphaBetaLevels in a game that has no ladder net.
int top_level(const Rules& rules);
// Returns a warning for any game but the one that the levels were measured in.
std::optional<std::string> ladder_caveat(const Rules& rules);
// A game without a ladder net is an InputError.
Net ladder_net(const Rules& rules);
// Sets the search constants that the levels were measured with, whatever the defaults have become.
void apply_ladder_constants(SearchSettings& settings);

}  // namespace tengen
