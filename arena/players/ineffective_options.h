// Finds options that a player accepts, but that cannot change its play in a match.
#pragma once

#include "arena/players/player_spec.h"

namespace tengen {

// Why `key` has no effect on this player in this game, or nothing if it has one.
std::optional<std::string> why_no_effect(const PlayerSpec& spec, std::string_view key,
                                         const Rules& rules);

}  // namespace tengen
