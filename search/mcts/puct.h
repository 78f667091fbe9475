// AlphaZero's PUCT selection (Silver et al., 2018), with first-play urgency (FPU) and virtual loss.
#pragma once

#include "search/mcts/node.h"
#include "support/random.h"

namespace tengen {

// The defaults are for match play by a net that was trained on Gumbel policy targets.
struct PuctSettings {
  float exploration = 0.46F;  // c_puct
  // c_puct grows by this with each doubling of a node's visits beyond about a hundred.
  float growth = 0.37F;
  // First-play urgency: an unvisited move's Q-value is its parent's value less this.
  float fpu_reduction = 0.056F;
  // Decided games have closer values, so c_puct and FPU shrink by this times the squared value.
  float taper = 0.65F;
  // The inverse policy temperature. Gumbel targets make a policy too peaked for a long search.
  float inverse_temperature = 0.66F;
  // At the root, the inverse temperature is reduced by this share, which raises the policy
  // temperature.
  float root_softness = 0.35F;
  // A move that makes or stops a threat has at least this times the best move's prior.
  float threat_prior = 0.004F;
};

// A few dozen simulations do best on the net's favourite lines. But each policy target starts from
// the root's priors, so a root policy temperature, as in KataGo, keeps the policy from collapsing.
inline constexpr PuctSettings kSelfPlayPuct = {2.6F, 0, 0.2F, 0, 1, 0.45F, 0};

// Returns the index of the edge to follow, or `edges.size()` if the node should be widened. It
// never selects a proven edge.
int select_puct(const Node& node, std::span<const Edge> edges, const PuctSettings& settings);
// Like select_puct, but where `may_skip_scan` holds it stays with the cached best edge while that
// beats the runner-up's score of the last scan.
int select_puct_cached(Node& node, std::span<const Edge> edges, const PuctSettings& settings);

// Mixes Dirichlet noise into the priors. `share` is AlphaZero's epsilon, and `concentration` is its
// alpha times the number of edges.
void add_dirichlet_noise(std::span<Edge> edges, float share, float concentration, Random& random);

}  // namespace tengen
