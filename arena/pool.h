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
    // The cost of a game pair, in any unit.
    double cost = 1;
  };

  // The fixed ratings, as for a RatingFit.
  std::vector<std::optional<double>> fixed;
  // Pairs of players whose prior is equal strength. They must connect all the players.
  std::vector<Opponents> alike{};
  std::vector<Choice> choices{};
  // The players whose ratings matter.
  std::vector<int> targets{};
  // Whether only the differences among the targets matter.
  bool is_relative = false;
};

// A pool in which any two players may meet, and all ratings matter equally.
PoolDesign open_pool(int players);

// Picks `count` of the choices, each for one game pair, the most informative first.
std::vector<Opponents> choose_opponents(const PoolDesign& design, std::span<const Pairing> results,
                                        int count);

// The game pairs to plan at once, after `played` of `games`. Rounds grow as the estimates improve.
// They do not depend on the threads, so neither do the results.
int round_size(int played, int games);

}  // namespace tengen
