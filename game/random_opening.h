// Random starting positions, from which balanced openings are chosen.
#pragma once

#include "game/position.h"
#include "support/random.h"

namespace tengen {

// An unfinished game of about `stones` random moves in one cluster, anywhere on the board, or
// of any legal ones in a game with mechanics. It ends on a whole turn, and is shorter where the
// board is too small for it.
Position random_opening(const Rules& rules, int stones, Random& random);

// A game that starts with pieces on the board has few first moves, so its openings need this many
// times the moves to be varied.
int opening_scale(const Rules& rules);

}  // namespace tengen
