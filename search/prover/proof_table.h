// The prover's transposition table of proof numbers and wins. Any number of threads may share it.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <limits>
#include <optional>

#include "game/position.h"
#include "support/zeroed_array.h"

namespace tengen {

struct ProofState {
  static constexpr float kInfinite = std::numeric_limits<float>::infinity();

  // An estimate of the work that is left to prove the attacker's win.
  float proof_number = 1;
  // A win has an upper bound on its stones, and the winning move or the longest defence.
  int stones = 0;
  Point move{};

  static constexpr ProofState win(int stones, Point move) { return {0, stones, move}; }
  // A failure is no disproof: it says only that none of the moves that are tried wins.
  static constexpr ProofState failure() { return {kInfinite}; }
  bool wins() const { return proof_number == 0; }
  bool fails() const { return proof_number == kInfinite; }
  bool is_settled() const { return wins() || fails(); }
};

// A Zobrist key. Where any empty point may be played, two keys differ by the XOR of the stones in
// which their positions differ, and only there may it be asked for the key after a `move`.
std::uint64_t proof_key(const Position& position, Color attacker, Point move = {});

class ProofTable {
 public:
  explicit ProofTable(std::size_t bytes);

  void clear();
  // Ages all entries, so that they are replaced first. It is not thread-safe.
  void age_entries() { ++age_; }

  void prefetch(std::uint64_t key) const { __builtin_prefetch(&buckets_[bucket_of(key)]); }
  std::optional<ProofState> find(std::uint64_t key) const;
  // Replaces the bucket's entry that took the fewest `nodes`. A win is never turned into a non-win.
  void store(std::uint64_t key, const ProofState& state, std::int64_t nodes);

  // About how many threads are searching this position.
  std::atomic<std::uint8_t>& searchers(std::uint64_t key) {
    return searchers_[key % searchers_.size()];
  }

 private:
  // `check` is the key XOR `data`, so an entry that two threads wrote at once matches no key (Hyatt
  // and Mann's lockless hashing, 2002).
  struct Entry {
    std::atomic<std::uint64_t> check;
    std::atomic<std::uint64_t> data;
  };
  struct alignas(64) Bucket {
    std::array<Entry, 4> entries;
  };

  std::size_t bucket_of(std::uint64_t key) const { return (key >> 32) * buckets_.size() >> 32; }

  ZeroedArray<Bucket> buckets_;
  std::array<std::atomic<std::uint8_t>, 4096> searchers_{};
  std::uint8_t age_ = 0;
};

}  // namespace tengen
