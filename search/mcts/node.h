// A position in the search, and the moves from it.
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

// Value and proof are for the side that plays the move, as of the last visit.
struct Edge {
  Point move;
  Proof proof{};
  float prior = 0;
  float value = 0;
  std::uint32_t visits = 0;
  // Simulations on their way through this edge that wait for the net.
  std::uint32_t pending = 0;
  // Only a hint, since that node may have been recycled. Its hash tells.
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
  static constexpr std::uint16_t kNoFavourite = 0xFFFF;

  // 0 in a node that is free.
  std::uint64_t hash = 0;
  std::uint32_t first_edge = 0;
  std::uint16_t edge_count = 0;
  // Only the first `tried` edges can have been visited. The others are in order of prior.
  std::uint16_t tried = 0;
  std::uint32_t visits = 0;
  float value = 0;
  // What the node knows without its edges: the net's value, which counts as one visit, or what its
  // position was worth before it was recycled. A node with one forced move does not ask the net.
  float own_value = 0;
  std::uint32_t own_visits = 0;
  // Unlikely moves get no edge until the search wants one. This is the highest prior among those
  // still left out, or 0 if there are none.
  float omitted_prior = 0;
  // The visits that count in the value.
  std::uint32_t weight = 0;
  // By the graph's clock.
  std::uint32_t last_visit = 0;
  // The visits that the prover has been paid for.
  std::uint32_t proved_visits = 0;
  // As of the last look at all the edges: the score of the second best, and which was the best.
  float rival_score = 0;
  std::uint16_t favourite = kNoFavourite;
  Proof proof;
  // The best of the moves that get no edge because they lose.
  Proof refuted = Proof::loss(0);
  bool can_draw = false;
  // Whoever sets this is the one to ask the net, or to find that there is no need.
  bool awaits_net = true;
  SpinLock lock{};
};
static_assert(sizeof(Node) == 64);

// Whether a visit to a much visited node may do without a look at all its edges. Most of those
// have been tried once and are far from being tried again.
inline bool takes_short_cuts(const Node& node) {
  return node.visits >= 128 && node.visits % 16 != 0;
}

// Works out a node's visits, value and proof afresh from its edges.
void recount(Node& node, std::span<const Edge> edges);

// Adds a visit to one of its edges, whose move has come to this value and proof.
void add_visit(Node& node, std::span<Edge> edges, int index, float value, Proof proof);

}  // namespace tengen
