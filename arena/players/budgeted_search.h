// Weighs many positions within one turn's limits. Values here are Black's, from -1 to 1.
#pragma once

#include "search/player.h"
#include "support/random.h"

namespace tengen {

using Assessor = std::function<Decision(const Position&, const Limits&)>;

struct WeighedMove {
  Point move;
  float value = 0;
};

// Each `share` is the part of the turn's effort that a call may take.
class Scales {
 public:
  // Hundreds of positions cannot be told apart within a small limit of nodes, so a turn here may
  // search so many times that.
  static constexpr int kNodeFactor = 32;

  // Differences in value that are lost in the noise of a short search.
  static constexpr float kSmallWhim = 0.03F;

  // `limits` must have time or nodes.
  Scales(Assessor assessor, const Limits& limits, std::uint64_t seed)
      : assessor_(std::move(assessor)), limits_(limits), random_(seed) {}

  Random& random() { return random_; }

  float value(const Position& position, double share);
  float value_after(Position position, Point move, double share);
  // Up to `count` of the `allowed` moves, the likeliest first, and no two symmetrical.
  std::vector<Point> likely_moves(const Position& position, PointSet allowed, int count,
                                  double share);
  // Black's best `count` moves, the best first, and no two symmetrical. Each has the value of
  // offering it with those before it, for White to pick from.
  std::vector<WeighedMove> best_for_black(const Position& position, int count, double share);

  // The value of Black's second best move. For so few this sees deeper, but needs a net.
  float second_best(const Position& position, double share);

  // The index below `count` with the least cost. It looks at all briefly, and then at ever fewer
  // for longer. So that games differ, chance adds up to `whim` to each cost.
  int cheapest(int count, double share, float whim, const std::function<float(int, double)>& cost);
  Point cheapest_of(std::span<const Point> moves, double share, float whim,
                    const std::function<float(Point, double)>& cost);
  // Of these moves, the one that suits `chooser`, who need not be the side to move.
  Point best_of(const Position& position, std::span<const Point> moves, Color chooser, double share,
                float whim = kSmallWhim);
  // Of the `allowed` moves, the one that leaves the value nearest to `wanted`.
  Point most_even(const Position& position, const PointSet& allowed, float wanted, double share);

 private:
  Decision ask(const Position& position, double share, const PointSet& excluded = {});

  Assessor assessor_;
  Limits limits_;
  Random random_;
  Stopwatch clock_;
};

}  // namespace tengen
