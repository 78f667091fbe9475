// What a net learns from, and how far off it is.
#pragma once

#include <utility>
#include <vector>

#include "search/evaluator.h"

namespace tengen {

// The parts of an Observation: own stones, the opponent's, forbidden points and the phase.
inline constexpr int kExamplePlanes = 4;

struct Sample {
  Observation observation;
  // Probabilities. Moves that the net does not rate are ignored, and if there are no others the
  // sample does not train the policy.
  std::vector<std::pair<Point, float>> policy;
  // From -1 to 1, for the side to move.
  float value = 0;

  // Empty points that the side to move may not play.
  PointSet barred() const {
    return observation.is_forbidden_to_mover ? observation.forbidden : PointSet();
  }
};

// Cross-entropies in nats, summed over samples.
struct Losses {
  double policy = 0;
  double value = 0;

  Losses& operator+=(const Losses& more) {
    policy += more.policy;
    value += more.value;
    return *this;
  }
};

// What the value's loss counts for beside the policy's.
inline constexpr float kValueLossWeight = 2;
// In the policy's loss, for a move that the net does not rate.
inline constexpr float kImpossibleLogit = -1e4F;

}  // namespace tengen
