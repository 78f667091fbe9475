// The transposition table of MCTS, which finds a position's node by its hash.
#pragma once

#include <atomic>
#include <utility>

#include "search/mcts/node.h"
#include "support/zeroed_array.h"

namespace tengen {

// The table uses open addressing, and is at most half full. It never grows, since that would stall
// a timed search. An entry holds part of the hash, so most mismatches need not read the node.
class NodeIndex {
 public:
  static constexpr std::size_t kBytesPerNode = 2 * sizeof(std::uint64_t);

  NodeIndex(const Node* nodes, std::size_t capacity) : nodes_(nodes), entries_(2 * capacity) {}

  void clear() { entries_.clear(); }
  NodeId find(std::uint64_t hash) const { return id_of(probe(hash).second); }
  // Only the upper half of the hash is used.
  void prefetch(std::uint64_t hash) const { __builtin_prefetch(&entries_[home_of(tag_of(hash))]); }

  // Inserts `id`, unless another thread has inserted a node for its position. Returns the one kept.
  NodeId insert(NodeId id) {
    for (const std::uint64_t hash = nodes_[id].hash;;) {
      auto [slot, found] = probe(hash);
      if (found != kFree) return id_of(found);
      if (entries_[slot].compare_exchange_strong(found, entry_for(id))) return id;
    }
  }

  // Neither `replace` nor `erase` is thread-safe.
  void replace(NodeId id) { entries_[probe(nodes_[id].hash).first] = entry_for(id); }
  void erase(NodeId id) {
    auto [gap, found] = probe(nodes_[id].hash);
    if (id_of(found) != id) return;
    // Backward-shift deletion: later entries move up, but never to before their home slots.
    for (std::size_t slot = after(gap); (found = entries_[slot]) != kFree; slot = after(slot)) {
      const std::size_t home = home_of(found >> 32);
      if (gap < slot ? (home > gap && home <= slot) : (home > gap || home <= slot)) continue;
      entries_[gap].store(found, std::memory_order_relaxed);
      gap = slot;
    }
    entries_[gap].store(kFree, std::memory_order_relaxed);
  }

 private:
  using Entry = std::atomic<std::uint64_t>;
  static constexpr std::uint64_t kFree = 0;

  static std::uint64_t tag_of(std::uint64_t hash) { return hash >> 32; }
  // Returns kNoNode for a free entry.
  static NodeId id_of(std::uint64_t entry) { return static_cast<NodeId>(entry) - 1; }
  std::uint64_t entry_for(NodeId id) const { return tag_of(nodes_[id].hash) << 32 | (id + 1); }
  std::size_t home_of(std::uint64_t tag) const { return tag * entries_.size() >> 32; }
  std::size_t after(std::size_t slot) const { return slot + 1 == entries_.size() ? 0 : slot + 1; }

  // The first slot that is free or is for `hash`, and what it holds.
  std::pair<std::size_t, std::uint64_t> probe(std::uint64_t hash) const {
    for (std::size_t slot = home_of(tag_of(hash));; slot = after(slot)) {
      const std::uint64_t entry = entries_[slot];
      if (entry == kFree || (entry >> 32 == tag_of(hash) && nodes_[id_of(entry)].hash == hash))
        return {slot, entry};
    }
  }

  const Node* nodes_;
  ZeroedArray<Entry> entries_;
};

}  // namespace tengen
