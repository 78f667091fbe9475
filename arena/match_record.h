// Converts a tournament's game to a record.
#pragma once

#include "arena/tournament.h"
#include "game/records/record.h"

namespace tengen {

// The record has the players, the result, the opening and the reason for any forfeit.
Record record_of(const PlayedGame& game, const Rules& rules, const Tournament& tournament);

}  // namespace tengen
