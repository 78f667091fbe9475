// All that steers a net's search. The defaults are for playing to win; docs/experiments.md says
// what each means.
#pragma once

#include <cstddef>

#include "search/mcts/puct.h"
#include "search/tactics/settle.h"

namespace tengen {

enum class RootPolicy : std::uint8_t {
  Strongest,  // PUCT without noise; when winning, it looks on for a shorter win
  Dirichlet,  // PUCT with noise
  Gumbel,
};

// Room in the graph for the searches of a few dozen moves.
inline constexpr std::size_t kGraphBytesPerSimulation = 12'000;

struct SearchSettings {
  RootPolicy root = RootPolicy::Strongest;
  // Exact tactics: wins at once, forced blocks, wins by continuous fours, and the prover.
  bool tactics = true;
  PuctSettings puct{};
  // Visits lag behind values, so a move's visits are weighed by e to the power of this times its
  // value.
  float value_weight = 14;
  // Above 0 the move is drawn by lot, by those weights to the power of 1 over this.
  float temperature = 0;
  int root_win_nodes = 2000;
  int leaf_win_nodes = kSettlingNodes;
  // The prover's nodes for each visit to an even position, and to the root.
  float proof_effort = 0.002F;
  float root_proof_effort = 0.02F;
  // Whether the prover also looks for the opponent's wins after the root's moves, and for long wins
  // by threats alone.
  bool analyses = false;
  // The second stone's search starts from the first one's graph.
  double first_stone_share = 0.75;
  // A factor for the share of a clock that a stone deserves. With 0 all get the same.
  float pace = 1;
  float noise_share = 0.25F;
  float noise_concentration = 10;
  int gumbel_candidates = 16;
  std::size_t max_bytes = std::size_t{256} << 20;
  // More than one only with RootPolicy::Strongest.
  int threads = 1;
};

// A proof is worth more to someone who studies a position than it is to a player.
inline constexpr float kAnalysisProofEffort = 0.6F;

}  // namespace tengen
