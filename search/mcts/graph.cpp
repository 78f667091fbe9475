#include "search/mcts/graph.h"

#include <algorithm>
#include <cstring>

#include "search/mcts/prefetch.h"
#include "support/inline_vector.h"

namespace tengen {
namespace {

constexpr std::size_t kEdgesPerNode = 9;
constexpr std::size_t kBytesPerNode =
    sizeof(Node) + kEdgesPerNode * sizeof(Edge) + NodeIndex::kBytesPerNode + sizeof(NodeId);
constexpr std::size_t kMinNodesPerThread = 4096;
// Edges are numbered in 32 bits.
constexpr std::size_t kMaxGraphNodes = std::size_t{1} << 28;
constexpr std::size_t kLongestBlock = kMaxPoints + 1;

// A sweep of this many blocks takes about a millisecond.
constexpr std::size_t kBlocksPerSweep = 4096;
// Sweeps begin while this fraction of the memory is still free. The reserve carries the search
// through a stretch of the ring that frees nothing, so that no sweep has to be long.
constexpr std::size_t kReserveDivisor = 8;
constexpr std::size_t kRetentionSamples = 127;

template <class Item>
Item* reserve_items(std::size_t count) {
  return static_cast<Item*>(operator new(count * sizeof(Item), std::align_val_t{alignof(Node)}));
}

// How much a node is worth keeping: the cost of searching it again, times the chance of that.
float retention_of(const Node& node, std::uint32_t now) {
  return (static_cast<float>(node.visits) + 1) / (static_cast<float>(now - node.last_visit) + 1);
}

}  // namespace

Graph::Graph(std::size_t max_bytes, int threads)
    : threads_(threads),
      node_capacity_(
          std::clamp(max_bytes / kBytesPerNode, kMinNodesPerThread * threads_, kMaxGraphNodes)),
      ring_size_(node_capacity_ * kEdgesPerNode - kLongestBlock),
      nodes_(reserve_items<Node>(node_capacity_)),
      ring_(reserve_items<Edge>(ring_size_ + kLongestBlock)),
      index_(nodes_.get(), node_capacity_) {
  freed_.reserve(node_capacity_);
  plan_sweep();
}

void Graph::clear() {
  if (used_.ring_head == 0 && used_.nodes == 0) return;
  index_.clear();
  freed_.clear();
  used_.nodes = untouched_ = 0;
  used_.ring_head = ring_tail_ = 0;
  plan_sweep();
}

NodeId Graph::free_node(std::size_t number) const {
  return static_cast<NodeId>(number < freed_.size() ? freed_[freed_.size() - 1 - number]
                                                    : untouched_ + number - freed_.size());
}

void Graph::prefetch_free_room() const {
  __builtin_prefetch(nodes_.get() + free_node(used_.nodes));
  prefetch_bytes(ring_.get() + used_.ring_head % ring_size_, kEdgesPerNode * sizeof(Edge));
}

NodeId Graph::add(std::uint64_t hash) {
  const NodeId id = free_node(used_.nodes++);
  assert(id < node_capacity_);
  Node* const node = std::construct_at(nodes_.get() + id);
  node->hash = hash;
  node->last_visit = clock();
  return id;
}

const Node* Graph::find(std::uint64_t hash, NodeId hint) const {
  const NodeId id = hint != kNoNode && (*this)[hint].hash == hash ? hint : index_.find(hash);
  return id == kNoNode ? nullptr : &(*this)[id];
}

std::pair<NodeId, bool> Graph::find_or_add(std::uint64_t hash, NodeId hint) {
  // While others add nodes, a recycled hint may be in the middle of a change.
  if (threads_ > 1 && untouched_ > 0) hint = kNoNode;
  if (const Node* const found = find(hash, hint))
    return {static_cast<NodeId>(found - nodes_.get()), false};
  const NodeId added = add(hash);
  const NodeId entered = index_.insert(added);
  // Only a node with a block is ever recycled.
  if (entered != added) add_edges((*this)[added], {});
  return {entered, entered == added};
}

NodeId Graph::replace(std::uint64_t hash) {
  const NodeId added = add(hash);
  add_edges((*this)[added], {});
  index_.replace(added);
  return added;
}

void Graph::add_edges(Node& node, std::span<const Edge> added) {
  const auto count = static_cast<std::uint16_t>(node.edge_count + added.size());
  const auto start = static_cast<std::uint32_t>(used_.ring_head.fetch_add(count + 1) % ring_size_);
  assert(used_.ring_head - ring_tail_ <= ring_size_);
  Edge* const block = ring_.get() + start;
  std::construct_at(
      block,
      Edge{.move = {}, .visits = count + 1U, .child = static_cast<NodeId>(&node - nodes_.get())});
  Edge* const end = std::uninitialized_copy_n(edges(node).begin(), node.edge_count, block + 1);
  std::uninitialized_copy(added.begin(), added.end(), end);
  node.first_edge = start + 1;
  node.edge_count = count;
}

std::size_t Graph::free_nodes() const {
  return node_capacity_ - untouched_ + freed_.size() - used_.nodes;
}

bool Graph::has_room(int leaves) const {
  if (threads_ > 1) leaves = std::max(leaves, kMaxLeavesInFlight);
  // One simulation may pass a forced move for each empty point, and then add an edge for each.
  const std::size_t most = threads_ * kLongestBlock;
  return free_nodes() >= most && free_edges() >= (leaves + 3) * most;
}

bool Graph::needs_recycling(int leaves) const {
  return used_.nodes >= node_limit_ || used_.ring_head >= ring_limit_ || !has_room(leaves);
}

std::size_t Graph::blocks_per_sweep() const {
  return std::min(kBlocksPerSweep * threads_, node_capacity_ / 4);
}

void Graph::plan_sweep() {
  const auto allowance = [&](std::size_t free, std::size_t per_node) {
    const std::size_t reserve = node_capacity_ / kReserveDivisor * per_node;
    return std::max(free - std::min(free, reserve),
                    blocks_per_sweep() / kReserveDivisor * per_node);
  };
  node_limit_ = allowance(free_nodes(), 1);
  ring_limit_ = used_.ring_head + allowance(free_edges(), kEdgesPerNode);
}

void Graph::gather_free_nodes() {
  const std::size_t reused = std::min<std::size_t>(used_.nodes, freed_.size());
  untouched_ += static_cast<NodeId>(used_.nodes - reused);
  freed_.resize(freed_.size() - reused);
  used_.nodes = 0;
}

// Estimates the median from a sample of the nodes.
float Graph::median_retention(std::uint32_t now) const {
  InlineVector<float, kRetentionSamples> retentions;
  for (std::size_t sample = 0; sample < kRetentionSamples; ++sample) {
    const Node& node = (*this)[static_cast<NodeId>(sample * untouched_ / kRetentionSamples)];
    if (node.hash != 0) retentions.push_back(retention_of(node, now));
  }
  if (retentions.empty()) return std::numeric_limits<float>::min();
  std::ranges::nth_element(retentions, retentions.begin() + retentions.size() / 2);
  return retentions[retentions.size() / 2];
}

void Graph::sweep_block(NodeId root, float min_retention, std::uint32_t now) {
  const Edge* const block = ring_.get() + ring_tail_ % ring_size_;
  const NodeId id = block->child;
  const std::uint32_t length = block->visits;
  ring_tail_ += length;
  Node& node = (*this)[id];
  // A node that has been widened has left its old block behind.
  if (node.hash == 0 || edges(node).data() != block + 1) return;
  if (id != root && retention_of(node, now) <= min_retention) {
    index_.erase(id);
    node.hash = 0;
    freed_.push_back(id);
    return;
  }
  const auto start = static_cast<std::uint32_t>(used_.ring_head.fetch_add(length) % ring_size_);
  std::memmove(ring_.get() + start, block, length * sizeof(Edge));
  node.first_edge = start + 1;
}

void Graph::recycle(NodeId root) {
  gather_free_nodes();
  const std::uint32_t now = clock();
  float min_retention = median_retention(now);
  std::uint64_t lap_end = used_.ring_head;
  for (std::size_t swept = 0;
       !has_room(kMaxLeavesInFlight) || (swept < blocks_per_sweep() && ring_tail_ < lap_end);
       ++swept) {
    if (ring_tail_ >= lap_end) {
      lap_end = used_.ring_head;
      min_retention *= 4;
    }
    sweep_block(root, min_retention, now);
  }
  plan_sweep();
}

void Graph::halve_visits() {
  gather_free_nodes();
  for (Node& node : std::span(nodes_.get(), untouched_)) {
    if (node.hash == 0) continue;
    node.own_visits -= node.own_visits / 2;
    node.prover_visits /= 2;
    for (Edge& edge : edges(node)) edge.visits -= edge.visits / 2;
    if (!node.proof.is_known()) recompute_statistics(node, edges(node));
  }
  plan_sweep();
}

}  // namespace tengen
