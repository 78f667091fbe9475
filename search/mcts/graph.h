// The search's memory. It is a graph, not a tree: move orders that reach one position, such as
// the two orders of a Connect6 turn, share its node, and nodes stay for the next move's search.
// The idea follows Czech, Korus and Kersting, "Monte-Carlo Graph Search for AlphaZero" (2020).
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "search/proof.h"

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

// Values and proof are for the side to move.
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
  bool awaits_net = false;
};
static_assert(sizeof(Node) == 40);

class Graph {
 public:
  // It never takes more than about `max_bytes`.
  explicit Graph(std::size_t max_bytes);

  void clear();
  // The share of the memory that is in use, from 0 to 1.
  double fullness() const;
  // Whether `leaves` more simulations are sure to fit.
  bool has_room(int leaves) const;

  NodeId find(std::uint64_t hash) const;
  // A node that `find` returns from now on, in place of any older one with its hash.
  NodeId add(std::uint64_t hash);
  // Appends edges to a node. That may move its old edges, but no other node's.
  void add_edges(Node& node, std::span<const Edge> added);

  Node& operator[](NodeId id) { return nodes_[id]; }
  const Node& operator[](NodeId id) const { return nodes_[id]; }
  std::span<Edge> edges(const Node& node) {
    return {edges_.data() + node.first_edge, node.edge_count};
  }
  std::span<const Edge> edges(const Node& node) const {
    return {edges_.data() + node.first_edge, node.edge_count};
  }

  // Works out a node's visits, value and proof afresh from its edges.
  void refresh(Node& node) const;

 private:
  std::size_t slot_of(std::uint64_t hash) const;

  // Both are reserved in full, so references stay valid; untouched pages cost nothing.
  std::vector<Node> nodes_;
  std::vector<Edge> edges_;
  // Open addressing, at most half full. It never grows, since that would stall a timed search.
  std::vector<NodeId> index_;
};

}  // namespace tengen
