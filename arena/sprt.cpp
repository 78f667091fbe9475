#include "arena/sprt.h"

#include <cmath>

#include "arena/rating.h"

namespace tengen {

double Sprt::log_likelihood_ratio(const Pairing& pairing) const {
  if (pairing.games() == 0) return 0;
  const double low = expected_score(elo0);
  const double high = expected_score(elo1);
  // Two made-up groups, one won and one lost, keep a run of equal results from looking certain.
  double spread = 0.5;
  for (const GameGroup& group : pairing.groups) {
    spread += std::pow(group.points / group.games - pairing.score(), 2);
  }
  const auto groups = static_cast<double>(pairing.groups.size());
  return groups * (high - low) * (2 * pairing.score() - low - high) / (2 * spread / (groups + 2));
}

}  // namespace tengen
