// Results drawn by lot, for players whose true strengths are known.
#pragma once

#include <algorithm>

#include "arena/rating.h"
#include "support/random.h"

namespace tengen {

// Each opening favours one colour, by up to `bias` times as much as it can, and some games are
// drawn.
inline Pairing simulate(int a, int b, double lead, int pairs, double bias, double draws,
                        Random& random) {
  Pairing pairing{a, b};
  for (int pair = 0; pair < pairs; ++pair) {
    const double truth = expected_score(lead);
    const double tilt = bias * std::min(truth, 1 - truth) * random.uniform();
    GameGroup group{2, 0};
    for (const double score : {truth + tilt, truth - tilt}) {
      const double draw = std::min(draws, 2 * std::min(score, 1 - score));
      const double roll = random.uniform();
      const int outcome =
          static_cast<int>(roll < score - draw / 2) + static_cast<int>(roll < score + draw / 2);
      ++*std::array{&pairing.losses, &pairing.draws, &pairing.wins}[outcome];
      group.points += outcome / 2.0;
    }
    pairing.groups.push_back(group);
  }
  return pairing;
}

inline bool holds(const Rating& rating, double truth) {
  return (rating.bound == Bound::Under || rating.low <= truth) &&
         (rating.bound == Bound::Over || truth <= rating.high);
}

}  // namespace tengen
