// Divides one turn's limits among short searches of many positions, for opening rules and for
// balancing moves. Values here are from Black's point of view, from -1 to 1.
#pragma once

#include "search/player.h"
#include "support/random.h"

namespace tengen {

using SearchFunction = std::function<Decision(const Position&, const Limits&)>;

struct ValuedMove {
  Point move;
  float value = 0;
};

// Each `share` is the fraction of the turn's budget that a call may spend.
class BudgetedSearch {
 public:
  // Hundreds of positions cannot be told apart within a small limit of nodes, so a turn here may
  // search this many times the limit.
  static constexpr int kNodeFactor = 32;

  // Smaller differences in value are lost in the noise of a short search.
  static constexpr float kValueNoise = 0.03F;

  // `limits` must have time or nodes.
  BudgetedSearch(SearchFunction decide, const Limits& limits, std::uint64_t seed)
      : decide_(std::move(decide)), limits_(limits), random_(seed) {}

  Random& random() { return random_; }

  float value(const Position& position, double share);
  float value_after(Position position, Point move, double share);
  // Up to `count` of the `allowed` moves, the likeliest first, and no two symmetrical.
  std::vector<Point> likely_moves(const Position& position, PointSet allowed, int count,
                                  double share);
  // Black's best `count` moves, the best first, and no two symmetrical. Each has the value of
  // offering it with those before it, for White to pick from.
  std::vector<ValuedMove> best_for_black(const Position& position, int count, double share);

  // The value of Black's second best move. It searches deeper than best_for_black, but needs a net.
  float second_best(const Position& position, double share);

  // Finds the index below `count` with the least cost, as sequential halving does: each round
  // searches fewer candidates for longer. Each cost gets a random `noise`, so that games differ.
  int least_cost_index(int count, double share, float noise,
                       const std::function<float(int, double)>& cost);
  Point least_cost_move(std::span<const Point> moves, double share, float noise,
                        const std::function<float(Point, double)>& cost);
  // Returns the best of these moves for `chooser`, who need not be the side to move.
  Point best_of(const Position& position, std::span<const Point> moves, Color chooser, double share,
                float noise = kValueNoise);
  // Returns the `allowed` move that leaves the value nearest to `wanted`.
  Point most_even(const Position& position, const PointSet& allowed, float wanted, double share);

 private:
  Decision ask(const Position& position, double share, const PointSet& excluded = {});

  SearchFunction decide_;
  Limits limits_;
  Random random_;
  Stopwatch clock_;
};

}  // namespace tengen
