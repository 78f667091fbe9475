// Chooses an engine's steps under an opening rule such as Swap2. Whoever places stones before the
// other chooses a colour does best to leave the game even, and whoever chooses takes the better
// side.
#pragma once

#include "arena/players/budgeted_search.h"
#include "game/opening_rule.h"

namespace tengen {

// Returns the words that `Opening::take` reads, for one or more consecutive steps of the seat to
// act.
std::vector<std::string> negotiate(const Opening& opening, BudgetedSearch search);
std::vector<std::string> negotiate(const Opening& opening, Player& player, const Limits& limits,
                                   std::uint64_t seed, const std::stop_token& stop);

}  // namespace tengen
