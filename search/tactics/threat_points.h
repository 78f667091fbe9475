// Where threats can be made and stopped, judged by the windows of each line alone.
#pragma once

#include "search/tactics/assess.h"

namespace tengen {

// The empty points that lie in `adjacent` neighbouring windows of `color`, each with exactly `gaps`
// gaps (up to 4). In Connect6 a row that is two short in three such windows is a double threat.
PointSet gaps_of_windows(const Board& board, Color color, int gaps, int adjacent = 1);

// The moves with which the side to move might keep up an attack.
PointSet threatening_moves(const Position& position, const Assessment& assessment);

// The points where this turn could leave a row at most two short, or spoil an opposing one that is.
PointSet threat_points(const Position& position);

}  // namespace tengen
