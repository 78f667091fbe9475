// Analyses one position, for the `analyze` command, the page and the library.
#pragma once

#include "search/player.h"

namespace tengen {

// The default time for a player that has no limit of its own.
inline constexpr double kAnalysisMilliseconds = 1000;

// Unlike `Player::decide`, this accepts a finished game, checks the focus, searches beyond a forced
// move, and always reports which limit stopped it.
Decision analyze(Player& player, const Position& position, const Limits& limits,
                 const std::stop_token& stop = {});

}  // namespace tengen
