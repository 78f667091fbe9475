// Tactics for Connect Four, where stones fall. A completion counts only once it can be reached, so
// a stone under the opponent's loses, and two of one's own above each other win.
#pragma once

#include "search/tactics/assess.h"
#include "search/tactics/near_rows.h"

namespace tengen {

Assessment assess_falling(const Board& board, Color mover);

// The moves that do not lose at once, and that leave a completion within reach. A four that has a
// second completion cannot be blocked.
void list_falling_fours(const Board& board, Color mover, Fours& fours);

}  // namespace tengen
