// Caches the prover's move lists of recent positions, so that a revisit need not ask the net again.
#pragma once

#include <vector>

#include "search/prover/choices.h"
#include "support/zeroed_array.h"

namespace tengen {

class ChoiceCache {
 public:
  explicit ChoiceCache(std::size_t bytes);

  void clear();
  bool find(std::uint64_t key, Choices& choices) const;
  void store(std::uint64_t key, std::span<const Choice> choices);

 private:
  struct Slot {
    std::uint64_t key = 0;
    // The start counts all of the ring's laps, which shows when it has been overwritten.
    std::uint64_t start : 54 = 0;
    std::uint64_t count : 10 = 0;
  };

  ZeroedArray<Slot> slots_;
  std::size_t ring_size_;
  std::vector<Choice> ring_;
  std::uint64_t head_ = 0;
};

}  // namespace tengen
