// Alpha-beta's transposition table. A new entry always replaces an old one.
#pragma once

#include <bit>

#include "search/classic/turns.h"
#include "support/zeroed_array.h"

namespace tengen {

class TranspositionTable {
 public:
  enum class Bound : std::uint8_t { Exact, AtLeast, AtMost };
  struct Entry {
    std::uint64_t hash = 0;
    Turn best;
    std::int16_t score = 0;
    std::int8_t depth = 0;
    Bound bound = Bound::Exact;

    bool settles(int alpha, int beta) const {
      return bound == Bound::Exact || (bound == Bound::AtLeast ? score >= beta : score <= alpha);
    }
  };
  static_assert(sizeof(Entry) == 16);

  explicit TranspositionTable(std::size_t max_bytes)
      : entries_(std::bit_floor(max_bytes / sizeof(Entry))) {}

  void clear() { entries_.clear(); }
  const Entry* find(std::uint64_t hash) const {
    const Entry& entry = entries_[hash & (entries_.size() - 1)];
    return entry.hash == hash ? &entry : nullptr;
  }
  void store(const Entry& entry) { entries_[entry.hash & (entries_.size() - 1)] = entry; }
  void prefetch(std::uint64_t hash) const {
    __builtin_prefetch(&entries_[hash & (entries_.size() - 1)]);
  }

 private:
  ZeroedArray<Entry> entries_;
};

}  // namespace tengen
