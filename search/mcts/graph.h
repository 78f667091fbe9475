// The search's memory. It is a graph, not a tree: move orders that reach one position, such as
// the two orders of a Connect6 turn, share its node, and nodes stay for the next move's search.
// The idea follows Czech, Korus and Kersting, "Monte-Carlo Graph Search for AlphaZero" (2020).
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <vector>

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
struct Node {
  std::uint64_t hash = 0;
  std::uint32_t first_edge = 0;
  std::uint16_t edge_count = 0;
  // Only the first `tried` edges can have been visited. The others are in order of prior.
  std::uint16_t tried = 0;
  std::uint32_t visits = 0;
  float value = 0;
  float net_value = 0;
  // Unlikely moves get no edge until the search wants one. This is the highest prior among those
  // still left out, or 0 if there are none.
  float omitted_prior = 0;
  Proof proof;
  // A node with one forced move is passed through without asking the net.
  bool has_net_value = false;
  // Whoever sets this is the one to ask the net, or to find that there is no need.
  bool awaits_net = true;
  SpinLock lock{};
};
static_assert(sizeof(Node) == 40);

// The most leaves that one of several threads may have out at once.
inline constexpr int kMostLeavesOut = 16;

// Threads may find and add nodes and edges at the same time.
class Graph {
 public:
  // It never takes more than about `max_bytes`, unless that is too little for so many threads.
  Graph(std::size_t max_bytes, int threads);

  void clear();
  // The share of the memory that is in use, from 0 to 1.
  double fullness() const;
  // Whether `leaves` more simulations of each thread are sure to fit.
  bool has_room(int leaves) const;

  // The node for `hash`, and whether this call added it.
  std::pair<NodeId, bool> find_or_add(std::uint64_t hash);
  // Adds a node in place of any older one for `hash`, and returns the new and the old. No other
  // thread may be at work.
  std::pair<NodeId, NodeId> replace(std::uint64_t hash);
  // Appends edges to a node. That may move its old edges, but no other node's.
  void add_edges(Node& node, std::span<const Edge> added);

  Node& operator[](NodeId id) { return nodes_.get()[id]; }
  const Node& operator[](NodeId id) const { return nodes_.get()[id]; }
  std::span<Edge> edges(const Node& node) {
    return {edges_.get() + node.first_edge, node.edge_count};
  }
  std::span<const Edge> edges(const Node& node) const {
    return {edges_.get() + node.first_edge, node.edge_count};
  }

  // Works out a node's visits, value and proof afresh from its edges.
  void refresh(Node& node) const;

 private:
  struct Release {
    void operator()(void* memory) const { operator delete(memory); }
  };

  NodeId add(std::uint64_t hash);
  // The first entry of the index that is free or is for `hash`.
  std::atomic<NodeId>& entry_for(std::uint64_t hash);

  std::size_t threads_;
  std::size_t node_capacity_;
  // Both are allocated in full, so references stay valid; untouched pages cost nothing.
  std::unique_ptr<Node, Release> nodes_;
  std::unique_ptr<Edge, Release> edges_;
  // Open addressing, at most half full. It never grows, since that would stall a timed search.
  std::vector<std::atomic<NodeId>> index_;
  // In a cache line of their own, so that changing them does not slow the readers of the above.
  struct alignas(64) {
    std::atomic<std::uint32_t> nodes = 0;
    std::atomic<std::uint32_t> edges = 0;
  } used_;
};

}  // namespace tengen
