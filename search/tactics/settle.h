// What exact tactics can say of a position in about the time that a net takes to judge it.
#pragma once

#include "search/tactics/assess.h"
#include "search/tactics/four_solver.h"

namespace tengen {

struct Settlement {
  // For the side to move.
  Proof proof;
  // If the result is proven or only one move does not lose, the move to play. Otherwise none.
  Point only_move;
  // As in an Assessment.
  PointSet moves;
};

// The game must not be over.
Settlement settle(const Position& position, FourSolver& fours);

}  // namespace tengen
