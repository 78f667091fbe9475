// The sequential test that ends a match early.
#pragma once

#include "arena/pairing.h"

namespace tengen {

// A sequential probability ratio test of "a is elo1 better" against "a is elo0 better", wrong one
// time in twenty either way. It uses the normal approximation over groups, as Fishtest does.
struct Sprt {
  // ln(0.95 / 0.05)
  static constexpr double kBound = 2.944;
  double elo0 = 0;
  double elo1 = 20;

  // At kBound or above elo1 is accepted, and at -kBound or below elo0.
  double log_likelihood_ratio(const Pairing& pairing) const;
};

}  // namespace tengen
