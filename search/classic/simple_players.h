// Players that do not look ahead.
#pragma once

#include "search/classic/shape_board.h"
#include "search/player.h"
#include "support/random.h"

namespace tengen {

// Plays a uniformly random legal move.
class RandomPlayer : public Player {
 public:
  void new_game(std::uint64_t seed) override { random_ = Random(seed); }
  Decision decide(const Position& position, const Limits& limits,
                  const std::stop_token& stop) override;

 private:
  Random random_{0};
};

// Wins if it can, blocks if it must, and otherwise takes the points with the best shapes.
class GreedyPlayer : public Player {
 public:
  // In a share `slips` of the turns that cannot win, it plays at random next to a stone instead.
  explicit GreedyPlayer(const Rules& rules, double slips = 0) : board_(rules), slips_(slips) {}

  void new_game(std::uint64_t seed) override { random_ = Random(seed); }
  Decision decide(const Position& position, const Limits& limits,
                  const std::stop_token& stop) override;

 private:
  ShapeBoard board_;
  double slips_;
  Random random_{0};
};

}  // namespace tengen
