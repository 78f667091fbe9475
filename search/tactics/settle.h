// The exact tactics at an MCTS leaf: `assess` and a VCF search, in about one evaluation's time.
#pragma once

#include "search/tactics/assess.h"
#include "search/tactics/vcf_solver.h"

namespace tengen {

struct Settlement {
  // The proof is for the side to move.
  Proof proof;
  // This is set if the result is proven, or if only one move does not lose.
  Point only_move;
  // These are the moves of the Assessment.
  PointSet moves;
};

inline constexpr int kLeafVcfNodes = 40;

// The game must not be over. `nodes` limits the VCF search.
Settlement settle(const Position& position, VcfSolver& vcf, int nodes = kLeafVcfNodes);

// This is all that tactics can tell in a game with mechanics.
inline Settlement settle_if_forced(const PointSet& moves) {
  return {Proof(), moves.size() == 1 ? moves.first() : Point(), moves};
}

struct Refutation {
  PointSet moves;
  // The proof is for the side that would play one of those moves.
  Proof proof = Proof::loss(0);

  bool is_threatened() const { return proof.stones() > 0; }
};

// Finds the `moves` that fail to stop a VCF which the opponent already threatens.
Refutation refute_by_vcf(const Position& position, const PointSet& moves, VcfSolver& vcf,
                         int nodes);

}  // namespace tengen
