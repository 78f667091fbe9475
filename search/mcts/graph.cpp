#include "search/mcts/graph.h"

#include <algorithm>

namespace tengen {
namespace {

constexpr std::size_t kEdgesPerNode = 8;
// The index is a power of two that is two to four times the number of nodes.
constexpr std::size_t kBytesPerNode =
    sizeof(Node) + kEdgesPerNode * sizeof(Edge) + 4 * sizeof(NodeId);
constexpr std::size_t kFewestNodesPerThread = 4096;
// Edges are numbered in 32 bits.
constexpr std::size_t kMostGraphNodes = std::size_t{1} << 28;

}  // namespace

Graph::Graph(std::size_t max_bytes, int threads)
    : threads_(threads),
      node_capacity_(
          std::clamp(max_bytes / kBytesPerNode, kFewestNodesPerThread * threads_, kMostGraphNodes)),
      nodes_(static_cast<Node*>(operator new(node_capacity_ * sizeof(Node)))),
      edges_(static_cast<Edge*>(operator new(node_capacity_ * kEdgesPerNode * sizeof(Edge)))),
      index_(std::bit_ceil(2 * node_capacity_)) {
  clear();
}

void Graph::clear() {
  used_.nodes = 0;
  used_.edges = 0;
  for (std::atomic<NodeId>& entry : index_) entry.store(kNoNode, std::memory_order_relaxed);
}

double Graph::fullness() const {
  return std::max<double>(used_.nodes, static_cast<double>(used_.edges) / kEdgesPerNode) /
         static_cast<double>(node_capacity_);
}

bool Graph::has_room(int leaves) const {
  if (threads_ > 1) leaves = std::max(leaves, kMostLeavesOut);
  // One simulation may pass a forced move for each empty point, and then add an edge for each.
  const std::size_t most = threads_ * kMaxPoints;
  return used_.nodes + most <= node_capacity_ &&
         used_.edges + (leaves + 1) * most <= node_capacity_ * kEdgesPerNode;
}

std::atomic<NodeId>& Graph::entry_for(std::uint64_t hash) {
  for (std::size_t slot = hash ^ hash >> 32;; ++slot) {
    std::atomic<NodeId>& entry = index_[slot & (index_.size() - 1)];
    const NodeId id = entry;
    if (id == kNoNode || (*this)[id].hash == hash) return entry;
  }
}

NodeId Graph::add(std::uint64_t hash) {
  const NodeId id = used_.nodes++;
  std::construct_at(nodes_.get() + id)->hash = hash;
  return id;
}

std::pair<NodeId, bool> Graph::find_or_add(std::uint64_t hash) {
  for (NodeId added = kNoNode;;) {
    std::atomic<NodeId>& entry = entry_for(hash);
    NodeId found = entry;
    if (found == kNoNode) {
      if (added == kNoNode) added = add(hash);
      if (entry.compare_exchange_strong(found, added)) return {added, true};
    }
    // Another thread may have taken the entry, for this position or for another.
    if ((*this)[found].hash == hash) return {found, false};
  }
}

std::pair<NodeId, NodeId> Graph::replace(std::uint64_t hash) {
  const NodeId added = add(hash);
  return {added, entry_for(hash).exchange(added)};
}

void Graph::add_edges(Node& node, std::span<const Edge> added) {
  const auto count = static_cast<std::uint16_t>(node.edge_count + added.size());
  const std::uint32_t first = used_.edges.fetch_add(count);
  assert(first + count <= node_capacity_ * kEdgesPerNode);
  Edge* const end =
      std::uninitialized_copy_n(edges(node).begin(), node.edge_count, edges_.get() + first);
  std::uninitialized_copy(added.begin(), added.end(), end);
  node.first_edge = first;
  node.edge_count = count;
}

void Graph::refresh(Node& node) const {
  node.visits = node.has_net_value ? 1 : 0;
  auto weight = static_cast<float>(node.visits);
  float sum = weight * node.net_value;
  Proof best = Proof::loss(0);
  bool all_proven = node.tried == node.edge_count && node.omitted_prior == 0;
  for (const Edge& edge : edges(node).first(node.tried)) {
    node.visits += edge.visits;
    best = std::max(best, edge.proof);
    all_proven = all_proven && edge.proof.is_known();
    // A move that is known to lose will not be played, so it does not lower the mean.
    if (edge.proof.is_loss()) continue;
    weight += static_cast<float>(edge.visits);
    sum += static_cast<float>(edge.visits) * edge.value;
  }
  if (best.is_win() || all_proven) node.proof = best;
  node.value = node.proof.is_known() ? node.proof.value() : sum / std::max(weight, 1.0F);
  if (best.is_draw()) node.value = std::max(node.value, 0.0F);
}

}  // namespace tengen
