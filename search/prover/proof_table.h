// What is known of one side's attack in each position. Any number of threads may share it.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <limits>
#include <optional>

#include "game/position.h"
#include "support/zeroed_array.h"

namespace tengen {

struct Finding {
  static constexpr float kNever = std::numeric_limits<float>::infinity();

  // The proof number: an estimate of the work that is left to prove the attacker's win.
  float work = 1;
  // Of a win: at most how many stones it takes, and the winning move or the longest defence.
  int stones = 0;
  Point move{};

  static constexpr Finding win(int stones, Point move) { return {0, stones, move}; }
  // No proof of anything: only that none of the moves that are tried wins.
  static constexpr Finding failure() { return {kNever}; }
  bool wins() const { return work == 0; }
  bool fails() const { return work == kNever; }
  bool is_settled() const { return wins() || fails(); }
};

// In a game without mechanics, keys differ by the exclusive or of the stones in which their
// positions do. With a `move`, it is the key after that.
std::uint64_t proof_key(const Position& position, Color attacker, Point move = {});

class ProofTable {
 public:
  explicit ProofTable(std::size_t bytes);

  void clear();
  // Makes all that is in the table the first to be replaced. No other thread may be at work.
  void grow_old() { ++age_; }

  void prefetch(std::uint64_t key) const { __builtin_prefetch(&buckets_[bucket_of(key)]); }
  std::optional<Finding> find(std::uint64_t key) const;
  // It takes the place of what took the fewest `nodes`. A win is never taken back.
  void store(std::uint64_t key, const Finding& finding, std::int64_t nodes);

  // About how many threads are searching this position.
  std::atomic<std::uint8_t>& searchers(std::uint64_t key) {
    return searchers_[key % searchers_.size()];
  }

 private:
  // `check` is the key's exclusive or with `data`, so that an entry which two threads wrote at once
  // matches no key (Hyatt and Mann, 2002).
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
