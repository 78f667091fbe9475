// Results drawn by lot, for players whose true strengths are known.
#pragma once

#include <algorithm>
#include <cmath>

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

// Openings that are played again and again. Each suits one player, by up to `suits` times as much
// as it can. With `repeats_exactly`, the players have no chance in them.
class ReusedOpenings {
 public:
  ReusedOpenings(double lead, int count, double suits, bool repeats_exactly, Random& random)
      : repeats_exactly_(repeats_exactly), random_(random) {
    const double truth = expected_score(lead);
    for (int opening = 0; opening < count; ++opening) {
      // Most are a little worse than the mean and some far better, or the other way round.
      const double score =
          std::lerp(truth, random.chance(truth) ? 1.0 : 0.0, suits * random.uniform());
      leads_.push_back(400 * std::log10(score / (1 - score)));
    }
  }

  // The next two games.
  Pairing play() {
    const std::size_t opening = played_.size() % leads_.size();
    played_.push_back(repeats_exactly_ && opening < played_.size()
                          ? played_[opening]
                          : simulate(0, 1, leads_[opening], 1, 0.5, 0.1, random_));
    played_.back().groups.front().opening = opening + 1;
    return played_.back();
  }

 private:
  bool repeats_exactly_;
  Random& random_;
  std::vector<double> leads_;
  std::vector<Pairing> played_;
};

inline bool holds(const Rating& rating, double truth) {
  return (rating.bound == Bound::Under || rating.low <= truth) &&
         (rating.bound == Bound::Over || truth <= rating.high);
}

}  // namespace tengen
