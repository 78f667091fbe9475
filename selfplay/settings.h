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
  // This is no setting. Fewer threads search if each would have fewer games under way.
  int least_games_per_thread = 1;
};

// A user's net has a large cost for each call, so it gains more from large batches than from many
// threads. One server packs the next batch while the net has the other's.
inline void suit_user_net(SelfPlaySettings& settings) {
  if (settings.servers == 0) settings.servers = 2;
  settings.least_games_per_thread = 256;
}

// Without threats to follow, the prover would seldom find more than the search.
inline bool reviews_games(const Rules& rules, const SelfPlaySettings& settings) {
  return settings.proof_nodes > 0 && settings.search.tactics && rules.is_free();
}

}  // namespace tengen
