// What exact tactics can say of a position in about the time that a net takes to judge it.
#pragma once

#include "search/tactics/assess.h"
#include "search/tactics/vcf_solver.h"

namespace tengen {

struct Settlement {
  // For the side to move.
  Proof proof;
  // If the result is proven or only one move does not lose, the move to play. Otherwise none.
  Point only_move;
  // As in an Assessment.
  PointSet moves;
};

inline constexpr int kSettlingNodes = 40;

// The game must not be over. The `nodes` are for a win by fours.
Settlement settle(const Position& position, FourSolver& fours, int nodes = kSettlingNodes);

struct Refutation {
  PointSet moves;
  // For the side that would play one.
  Proof proof = Proof::loss(0);

  bool is_threatened() const { return proof.stones() > 0; }
};

// Those of `moves` that leave the opponent a win by fours which it already threatens.
Refutation refute_by_fours(const Position& position, const PointSet& moves, FourSolver& fours,
                           int nodes);

}  // namespace tengen
