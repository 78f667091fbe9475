// The search's memory. It is a graph, not a tree: move orders that reach one position, such as
// the two orders of a Connect6 turn, share its node, and nodes stay for the next move's search.
// The idea follows Czech, Korus and Kersting, "Monte-Carlo Graph Search for AlphaZero" (2020).
//
// It never runs out. Each node's edges are one block in a ring. When the ring or the nodes are
// nearly used up, a short sweep goes through the oldest blocks, frees the nodes that have the
// fewest visits for the time since their last, and moves the other blocks to the front.
#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <vector>

#include "search/mcts/node_index.h"

namespace tengen {

// The most leaves that one of several threads may have out at once.
inline constexpr int kMostLeavesOut = 16;

// Threads may find and add nodes and edges at the same time.
class Graph {
 public:
  // It never takes more than `max_bytes`, unless that is too little for so many threads.
  Graph(std::size_t max_bytes, int threads);

  void clear();
  // Whether to recycle before a thread begins a simulation that would make its `leaves` out.
  bool needs_recycling(int leaves) const;
  // For these two, no simulation may be under way.
  void recycle(NodeId root);
  void halve_visits();
  // Goes up as the graph grows, and wraps round.
  std::uint32_t clock() const {
    return static_cast<std::uint32_t>(used_.ring_head.load(std::memory_order_relaxed) >> 6);
  }

  // Null if there is none. The `hint` saves a look at the index, if it is right.
  const Node* find(std::uint64_t hash, NodeId hint = kNoNode) const;
  // The node for `hash`, and whether this call added it. The caller must then give it its edges,
  // even if there are none.
  std::pair<NodeId, bool> find_or_add(std::uint64_t hash, NodeId hint);
  // Adds a node without edges, in place of any older one for `hash`. No other thread may be at
  // work.
  NodeId replace(std::uint64_t hash);
  // Appends edges to a node. That may move its old edges, but no other node's.
  void add_edges(Node& node, std::span<const Edge> added);

  Node& operator[](NodeId id) { return nodes_.get()[id]; }
  const Node& operator[](NodeId id) const { return nodes_.get()[id]; }
  std::span<Edge> edges(const Node& node) {
    return {ring_.get() + node.first_edge, node.edge_count};
  }
  std::span<const Edge> edges(const Node& node) const {
    return {ring_.get() + node.first_edge, node.edge_count};
  }

 private:
  struct Release {
    void operator()(void* memory) const {
      operator delete(memory, std::align_val_t{alignof(Node)});
    }
  };

  NodeId add(std::uint64_t hash);
  std::size_t free_nodes() const;
  std::size_t free_edges() const { return ring_size_ - (used_.ring_head - ring_tail_); }
  bool has_room(int leaves) const;
  std::size_t blocks_per_sweep() const;
  void plan_sweep();
  void gather_free_nodes();
  float typical_worth(std::uint32_t now) const;
  void sweep_block(NodeId root, float least_worth, std::uint32_t now);

  std::size_t threads_;
  std::size_t node_capacity_;
  std::size_t ring_size_;
  // Both are allocated in full, so references stay valid; untouched pages cost nothing. A block of
  // the ring starts with an entry whose `child` is its node and whose `visits` are its length. One
  // that passes the ring's end runs on into spare room, and does not wrap.
  std::unique_ptr<Node, Release> nodes_;
  std::unique_ptr<Edge, Release> ring_;
  NodeIndex index_;
  // New nodes are these first, and then those from `untouched_` on.
  std::vector<NodeId> freed_;
  NodeId untouched_ = 0;
  // The ring's head and tail count on for ever.
  std::uint64_t ring_tail_ = 0;
  // The next sweep is due when either count reaches its limit.
  std::uint64_t node_limit_ = 0;
  std::uint64_t ring_limit_ = 0;
  // In a cache line of their own, so that changing them does not slow the readers of the above.
  struct alignas(64) {
    // Since the last sweep.
    std::atomic<std::uint32_t> nodes = 0;
    std::atomic<std::uint64_t> ring_head = 0;
  } used_;
};

}  // namespace tengen
