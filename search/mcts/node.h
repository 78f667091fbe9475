// The nodes and edges of MCTS, and how their statistics are backed up.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <span>

#include "search/proof.h"
#include "support/spin_lock.h"

namespace tengen {

using NodeId = std::uint32_t;
inline constexpr NodeId kNoNode = 0xFFFFFFFF;

// An edge's Q-value and proof are for the side that plays its move, as of its last visit.
struct Edge {
  Point move;
  Proof proof{};
  float prior = 0;
  float value = 0;
  std::uint32_t visits = 0;
  // One for each simulation through this edge that is still waiting for the net.
  std::uint32_t virtual_losses = 0;
  // This is only a hint, since the node may have been recycled. Its hash must be checked.
  NodeId child = kNoNode;
};
static_assert(sizeof(Edge) == 24);

// The least value that makes one of a node's moves worth playing. A proven draw is not visited
// again, but beats any move that looks worse.
inline float least_playable_value(std::span<const Edge> edges) {
  const bool can_draw = std::ranges::max(edges, {}, &Edge::proof).proof.is_draw();
  return can_draw ? 0 : std::numeric_limits<float>::lowest();
}

// Values and proof are for the side to move. Where threads share a graph, the lock guards all that
// changes in the node and in its edges.
struct alignas(64) Node {
  static constexpr std::uint16_t kNoCachedBest = 0xFFFF;

  // The hash is 0 in a free node.
  std::uint64_t hash = 0;
  std::uint32_t first_edge = 0;
  std::uint16_t edge_count = 0;
  // Only the first `tried` edges can have been visited. The others are in order of prior.
  std::uint16_t tried = 0;
  std::uint32_t visits = 0;
  float value = 0;
  // The value without the edges: the net's, which counts as one visit, or the one that the position
  // had before it was recycled. A node with one forced move does not ask the net.
  float own_value = 0;
  std::uint32_t own_visits = 0;
  // Unlikely moves get no edge until the search wants one. This is the highest prior among those
  // still left out, or 0 if there are none.
  float omitted_prior = 0;
  // The visits that count in `value`, which leaves out those to proven losses.
  std::uint32_t weight = 0;
  // The time of the last visit, by Graph::clock.
  std::uint32_t last_visit = 0;
  // The visits for which the prover has already been given nodes.
  std::uint32_t prover_visits = 0;
  // The second best PUCT score and the best edge, as of the last scan of all the edges.
  float runner_up_score = 0;
  std::uint16_t cached_best = kNoCachedBest;
  Proof proof;
  // The best proof among the moves that get no edge because they lose to a VCF.
  Proof refuted = Proof::loss(0);
  bool can_draw = false;
  // The thread that sets this must ask the net, or find that there is no need.
  bool awaits_net = true;
  SpinLock lock{};
};
static_assert(sizeof(Node) == 64);

// Whether this visit to a much visited node may skip the scan of all its edges. Most of them have
// been tried once and are far from being tried again.
inline bool may_skip_scan(const Node& node) { return node.visits >= 128 && node.visits % 16 != 0; }

// Computes a node's visits, value and proof from its edges.
void recompute_statistics(Node& node, std::span<const Edge> edges);

// Backs up one visit through the edge at `index`, whose move now has this value and proof.
void add_visit(Node& node, std::span<Edge> edges, int index, float value, Proof proof);

}  // namespace tengen
