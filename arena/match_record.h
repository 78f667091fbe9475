// A tournament's game as a record.
#pragma once

#include "arena/tournament.h"
#include "game/records/record.h"

namespace tengen {

// With its players, its result, its opening and the reason for any forfeit.
Record record_of(const PlayedGame& game, const Rules& rules, const Tournament& tournament);

}  // namespace tengen
