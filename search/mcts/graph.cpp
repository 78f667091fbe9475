#include "search/mcts/graph.h"

#include <algorithm>

namespace tengen {
namespace {

constexpr std::size_t kEdgesPerNode = 8;
// The index is a power of two that is two to four times the number of nodes.
constexpr std::size_t kBytesPerNode =
    sizeof(Node) + kEdgesPerNode * sizeof(Edge) + 4 * sizeof(NodeId);
constexpr std::size_t kFewestNodes = 4096;

}  // namespace

Graph::Graph(std::size_t max_bytes) {
  nodes_.reserve(std::max(max_bytes / kBytesPerNode, kFewestNodes));
  edges_.reserve(nodes_.capacity() * kEdgesPerNode);
  index_.assign(std::bit_ceil(2 * nodes_.capacity()), kNoNode);
}

void Graph::clear() {
  nodes_.clear();
  edges_.clear();
  std::ranges::fill(index_, kNoNode);
}

double Graph::fullness() const {
  return std::max(static_cast<double>(nodes_.size()) / static_cast<double>(nodes_.capacity()),
                  static_cast<double>(edges_.size()) / static_cast<double>(edges_.capacity()));
}

bool Graph::has_room(int leaves) const {
  // One simulation may pass a forced move for each empty point, and then add an edge for each.
  const std::size_t most = static_cast<std::size_t>(leaves + 1) * kMaxPoints;
  return nodes_.size() + kMaxPoints <= nodes_.capacity() &&
         edges_.size() + most <= edges_.capacity();
}

std::size_t Graph::slot_of(std::uint64_t hash) const {
  const std::size_t mask = index_.size() - 1;
  std::size_t slot = (hash ^ hash >> 32) & mask;
  while (index_[slot] != kNoNode && nodes_[index_[slot]].hash != hash) slot = (slot + 1) & mask;
  return slot;
}

NodeId Graph::find(std::uint64_t hash) const { return index_[slot_of(hash)]; }

NodeId Graph::add(std::uint64_t hash) {
  const auto id = static_cast<NodeId>(nodes_.size());
  nodes_.emplace_back().hash = hash;
  index_[slot_of(hash)] = id;
  return id;
}

void Graph::add_edges(Node& node, std::span<const Edge> added) {
  assert(edges_.size() + node.edge_count + added.size() <= edges_.capacity());
  const auto first = static_cast<std::uint32_t>(edges_.size());
  for (const Edge& edge : edges(node)) edges_.push_back(edge);
  edges_.insert(edges_.end(), added.begin(), added.end());
  node.first_edge = first;
  node.edge_count = static_cast<std::uint16_t>(edges_.size() - first);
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
}

}  // namespace tengen
