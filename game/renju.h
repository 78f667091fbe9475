// Renju's forbidden points. Each function asks about a black stone on an empty point.
#pragma once

#include "game/board.h"

namespace tengen::renju {

// An overline, two fours or two real threes, unless the stone makes exactly five. A three is real
// if some point turns it into a straight four, makes no five, and is not itself forbidden.
bool is_forbidden(const Board& board, Point point);

// Whether the point would be forbidden if every three were real. If not, it stays allowed
// wherever White plays.
bool looks_forbidden(const Board& board, Point point);

PointSet forbidden_points(const Board& board);

}  // namespace tengen::renju
