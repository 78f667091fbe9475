// The nodes and edges of MCTS. They form a graph: transpositions, such as the two orders of a
// Connect6 turn, share a node, and nodes are reused by the next move's search. The idea follows
// Czech, Korus and Kersting, "Monte-Carlo Graph Search for AlphaZero" (2020).
//
// Memory never runs out. Each node's edges are one block in a ring buffer. When the ring or the
// nodes are nearly used up, a short sweep goes through the oldest blocks, frees the nodes that have
// the fewest visits for the time since their last, and moves the other blocks to the front.
#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <vector>

#include "search/mcts/node_index.h"

namespace tengen {

// With several threads, each may have at most this many leaves waiting for the net.
inline constexpr int kMaxLeavesInFlight = 16;

// Threads may find and add nodes and edges at the same time.
class Graph {
 public:
  // The graph takes at most `max_bytes`, unless that is too little for the number of threads.
  Graph(std::size_t max_bytes, int threads);

  void clear();
  // Whether nodes must be recycled before a thread has this many `leaves` in flight.
  bool needs_recycling(int leaves) const;
  // No simulation may be under way during `recycle` or `halve_visits`.
  void recycle(NodeId root);
  void halve_visits();
  // A logical clock, which advances as the graph grows and wraps round.
  std::uint32_t clock() const {
    return static_cast<std::uint32_t>(used_.ring_head.load(std::memory_order_relaxed) >> 6);
  }

  // Returns null if there is no such node. A correct `hint` saves a look-up in the index.
  const Node* find(std::uint64_t hash, NodeId hint = kNoNode) const;
  void prefetch_entry(std::uint64_t hash) const { index_.prefetch(hash); }
  // Fetches the memory that the next node and its edges will probably get.
  void prefetch_free_room() const;
  // The node for `hash`, and whether this call added it. The caller must then give it its edges,
  // even if there are none.
  std::pair<NodeId, bool> find_or_add(std::uint64_t hash, NodeId hint);
  // Adds a node without edges, in place of any older one for `hash`. It is not thread-safe.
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

  NodeId free_node(std::size_t number) const;
  NodeId add(std::uint64_t hash);
  std::size_t free_nodes() const;
  std::size_t free_edges() const { return ring_size_ - (used_.ring_head - ring_tail_); }
  bool has_room(int leaves) const;
  std::size_t blocks_per_sweep() const;
  void plan_sweep();
  void gather_free_nodes();
  float median_retention(std::uint32_t now) const;
  void sweep_block(NodeId root, float min_retention, std::uint32_t now);

  std::size_t threads_;
  std::size_t node_capacity_;
  std::size_t ring_size_;
  // Both arrays are allocated in full, so references stay valid; untouched pages cost nothing. A
  // block starts with a header whose `child` is its node and whose `visits` are its length. A block
  // that passes the ring's end continues into spare room, and does not wrap.
  std::unique_ptr<Node, Release> nodes_;
  std::unique_ptr<Edge, Release> ring_;
  NodeIndex index_;
  // New nodes come from this free list first, and then from `untouched_` on.
  std::vector<NodeId> freed_;
  NodeId untouched_ = 0;
  // The ring's head and tail only grow, and are taken modulo its size.
  std::uint64_t ring_tail_ = 0;
  // The next sweep is due when either count reaches its limit.
  std::uint64_t node_limit_ = 0;
  std::uint64_t ring_limit_ = 0;
  // The counters have their own cache line, to avoid false sharing with the members above.
  struct alignas(64) {
    // The nodes added since the last sweep.
    std::atomic<std::uint32_t> nodes = 0;
    std::atomic<std::uint64_t> ring_head = 0;
  } used_;
};

}  // namespace tengen
