// A position with what a net is to learn from it.
#pragma once

#include <utility>
#include <vector>

#include "search/evaluator.h"

namespace tengen {

// Exported positions have a plane for each part of an Observation: own stones, the opponent's,
// forbidden points, the phase and the game's own planes.
inline constexpr int kExamplePlanes = 4;
inline int example_plane_count(const Rules& rules) { return kExamplePlanes + rules.extra_planes; }

struct Sample {
  Observation observation;
  // The search's probabilities of moves.
  std::vector<std::pair<Point, float>> policy;
  // From -1 to 1, for the side to move.
  float value = 0;
  // The game's moves from this position on, from which an auxiliary head can take its target.
  std::vector<Point> continuation{};
  // What the next few searches made of the position.
  float short_term_value = 0;
  // The share of the policy loss's weight that depends on the short-term value. See
  // `policy_weight`.
  float optimism = 0;
  // The points that each side owned at the end. Only a finished game with mechanics has any.
  PointSet final_own{};
  PointSet final_opponent{};
};

}  // namespace tengen
