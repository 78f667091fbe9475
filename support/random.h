// Seeded random streams. The generator is SplitMix64 (Steele, Lea and Flood, 2014).
#pragma once

#include <cmath>
#include <cstdint>
#include <limits>

namespace tengen {

inline constexpr std::uint64_t kGoldenGamma = 0x9E3779B97F4A7C15;

// Scatters the bits of `value`; distinct inputs give distinct outputs.
constexpr std::uint64_t scramble(std::uint64_t value) {
  value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9;
  value = (value ^ (value >> 27)) * 0x94D049BB133111EB;
  return value ^ (value >> 31);
}

// The seed of an independent stream, named by a path of numbers such as (generation, game).
template <class... Labels>
constexpr std::uint64_t derive_seed(std::uint64_t seed, Labels... labels) {
  ((seed = scramble(scramble(seed + kGoldenGamma) + static_cast<std::uint64_t>(labels))), ...);
  return seed;
}

class Random {
 public:
  using result_type = std::uint64_t;

  explicit constexpr Random(std::uint64_t seed) : state_(scramble(seed)) {}

  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return std::numeric_limits<result_type>::max(); }
  constexpr result_type operator()() { return scramble(state_ += kGoldenGamma); }

  // Returns a number from 0 up to, but not including, `bound`.
  int below(int bound) {
    return static_cast<int>((((*this)() >> 32) * static_cast<std::uint64_t>(bound)) >> 32);
  }
  // Both ends are included.
  int between(int low, int high) { return low + below(high - low + 1); }
  // Returns a number strictly between 0 and 1.
  double uniform() { return (static_cast<double>((*this)() >> 12) + 0.5) * 0x1p-52; }
  bool chance(double probability) { return uniform() < probability; }
  float gumbel() { return -std::log(static_cast<float>(-std::log(uniform()))); }

  template <class Range>
  auto pick(const Range& items) {
    return items[below(static_cast<int>(items.size()))];
  }

 private:
  std::uint64_t state_;
};

}  // namespace tengen
