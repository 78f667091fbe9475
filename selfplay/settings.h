// The settings of self-play. trainer/config/settings.cpp gives each its key, range and help.
#pragma once

#include "search/mcts/search.h"

namespace tengen {

struct OpeningSettings {
  float empty_share = 0.1F;
  int candidates = 12;
  int fewest_stones = 2;
  int most_stones = 12;
};

struct SelfPlaySettings {
  int games = 64;
  int batch = 16;
  int servers = 0;
  int max_stones = 70;
  int simulations = 40;
  int sampled_moves = 8;
  int proof_nodes = 0;
  SearchSettings search{.root = RootPolicy::Gumbel, .puct = kSelfPlayPuct};
  OpeningSettings openings;
};

// Without threats to follow, the prover would seldom find more than the search.
inline bool reviews_games(const Rules& rules, const SelfPlaySettings& settings) {
  return settings.proof_nodes > 0 && settings.search.tactics && rules.is_free();
}

}  // namespace tengen
