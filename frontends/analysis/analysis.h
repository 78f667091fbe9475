// One position's analysis, as the command and the library give it.
#pragma once

#include "search/player.h"

namespace tengen {

// A turn's time where the player has no limit of its own.
inline constexpr double kAnalysisMilliseconds = 1000;

// Unlike `decide`, it takes a finished game, checks the focus, searches on past a forced move, and
// always says what stopped it.
Decision analyze(Player& player, const Position& position, const Limits& limits,
                 const std::stop_token& stop = {});

}  // namespace tengen
