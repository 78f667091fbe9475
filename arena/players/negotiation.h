// An engine's steps under an opening rule. Whoever places stones before the other chooses a colour
// does best to leave the game even, and whoever chooses takes the better side.
#pragma once

#include "arena/players/budgeted_search.h"
#include "game/opening_rule.h"

namespace tengen {

// The words for one or more steps in a row, all of the seat whose step it is.
std::vector<std::string> negotiate(const Opening& opening, Scales scales);
std::vector<std::string> negotiate(const Opening& opening, Player& player, const Limits& limits,
                                   std::uint64_t seed, const std::stop_token& stop);

}  // namespace tengen
