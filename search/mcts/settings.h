// The settings of MCTS. The defaults are for match play, and docs/experiments.md explains each.
#pragma once

#include <cstddef>

#include "search/mcts/puct.h"
#include "search/tactics/settle.h"

namespace tengen {

enum class RootPolicy : std::uint8_t {
  Strongest,  // PUCT without noise; when winning, it keeps looking for a shorter win
  Dirichlet,  // PUCT with Dirichlet noise
  Gumbel,
};

// This much memory for each simulation holds the searches of a few dozen moves.
inline constexpr std::size_t kGraphBytesPerSimulation = 12'000;

struct SearchSettings {
  RootPolicy root = RootPolicy::Strongest;
  // Turns on exact tactics: immediate wins, forced blocks, VCF and the prover.
  bool tactics = true;
  // With tactics on, this keeps to Mechanics::sensible_moves. Its proofs are then not certain.
  bool only_sensible_moves = false;
  PuctSettings puct{};
  // Visits lag behind values, so the final choice weighs them by exp(value_weight * Q).
  float value_weight = 14;
  // The move temperature. Above 0, the move is sampled by those weights to the power 1 / this.
  float temperature = 0;
  int root_win_nodes = 2000;  // for VCF, as is the next
  int leaf_win_nodes = kLeafVcfNodes;
  // The prover's nodes for each visit to an even position, to the root, and to the position after a
  // move that has all the root's visits.
  float proof_effort = 0.002F;
  float root_proof_effort = 0.02F;
  float reply_proof_effort = 0.9F;
  // Whether the prover also seeks the opponent's wins after the root's moves, and long VCTs.
  bool analyses = false;
  // Whether a player asks even a net that gains from batches about one position at a time, in the
  // prover too. That is slower, but stronger for its nodes.
  bool is_sequential = false;
  // The first stone gets most of a turn's budget, since the second reuses its graph.
  double first_stone_share = 0.75;
  // Scales the time that time management gives a move. With 0, every move gets an even share.
  float pace = 1;
  float noise_share = 0.25F;  // of the Dirichlet noise
  float noise_concentration = 10;
  int gumbel_candidates = 11;
  std::size_t max_bytes = std::size_t{256} << 20;
  // Only RootPolicy::Strongest may use more than one thread.
  int threads = 1;
};

// A proof is worth more to someone who studies a position than it is to a player.
inline constexpr float kAnalysisProofEffort = 0.6F;

}  // namespace tengen
