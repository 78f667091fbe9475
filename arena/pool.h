// Chooses who plays next in a pool, so that the games narrow the intervals most. It is a greedy
// A-optimal design: each pair of games goes where it takes most off the sum of the variances.
#pragma once

#include <optional>
#include <utility>

#include "arena/pairing.h"

namespace tengen {

// Players `a` and `b`, by their indices.
using Opponents = std::pair<int, int>;

inline constexpr int kMostPoolGames = 10'000'000;

struct PoolDesign {
  struct Choice {
    int a;
    int b;
    // In any unit.
    double cost = 1;
  };

  // For each player, as in a RatingFit.
  std::vector<std::optional<double>> fixed;
  // Those who are taken to be about level until games say otherwise. They must connect everyone.
  std::vector<Opponents> alike{};
  std::vector<Choice> choices{};
  // Whose ratings matter.
  std::vector<int> targets{};
  // Whether it is only the differences among them that do.
  bool is_relative = false;
};

// `players` of whom any two may meet, and all matter alike.
PoolDesign open_pool(int players);

// `count` of the choices, each for one opening with both colours, the most telling first.
std::vector<Opponents> choose_opponents(const PoolDesign& design, std::span<const Pairing> results,
                                        int count);

// The pairs of games to plan at once, after `played` of `games`. Rounds grow as the guesses get
// better. They do not depend on the threads, so neither do the results.
int round_size(int played, int games);

}  // namespace tengen
