// Corrects a finished self-play game with the prover, which finds the long forced wins that a short
// search misses. It works backwards from the end, so that each proof can use the later ones.
#pragma once

#include "search/prover/prover.h"
#include "selfplay/game_record.h"

namespace tengen {

// It serves one thread. What it makes of a game does not depend on earlier games.
class GameReview {
 public:
  // The prover gets up to `nodes` for each position. `evaluator` may be null.
  GameReview(const Rules& rules, int nodes, Evaluator* evaluator);

  // Where a side had a forced win and did not win, the game restarts there and follows the proof.
  // Proven positions get exact values, and a move that allowed a proven win loses its share of the
  // policy target.
  void correct(GameRecord& game);

 private:
  bool restart(GameRecord& game, Position position);

  Rules rules_;
  int nodes_;
  ProofTable table_;
  Prover prover_;
  Budget unlimited_{{}, {}};
};

}  // namespace tengen
