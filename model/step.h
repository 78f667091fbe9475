// A step of the optimizer, for the code that takes it on the cores and on a GPU alike.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace tengen {

// These three are Adam's (Kingma and Ba, 2015).
inline constexpr float kFirstDecay = 0.9F;
inline constexpr float kSecondDecay = 0.99F;
// Well above rounding errors, so that a weight with no true gradient stays put.
inline constexpr float kEpsilon = 1e-6F;

// How far a batch-norm statistic moves towards the batch's.
inline constexpr float kStatisticsMomentum = 0.1F;

struct Step {
  // Counted from 1, since the moments began.
  std::int64_t number;
  // How many the gradient is summed over.
  int samples;
  float rate;
  // The share of each weight that its decay leaves.
  float kept;
  // How far the average moves towards the new weights.
  float average_share;
};

// A moment that only decays would end up denormal, and arithmetic on those is very slow.
inline float flushed(float moment) { return std::abs(moment) < 1e-30F ? 0 : moment; }

// Factors that make up for moments which began at zero. Steps count from 1.
struct AdamScales {
  explicit AdamScales(std::int64_t step)
      : first(static_cast<float>(1 / (1 - std::pow(kFirstDecay, static_cast<double>(step))))),
        second(static_cast<float>(1 / (1 - std::pow(kSecondDecay, static_cast<double>(step))))) {}

  float first;
  float second;
};

// Brings an orthogonal change to entries of Adam's usual size, so that one rate suits both methods
// (Liu et al., arXiv 2502.16982).
inline float muon_scale(std::int64_t rows, std::int64_t columns) {
  constexpr float kTypicalAdamChange = 0.2F;
  return kTypicalAdamChange * std::sqrt(static_cast<float>(std::max(rows, columns)));
}

}  // namespace tengen
