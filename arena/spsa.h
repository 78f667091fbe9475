// SPSA, or simultaneous perturbation stochastic approximation (Spall, 1992): all coordinates are
// perturbed both ways, and the point drifts toward the side that wins. Each is from 0 to 1.
#pragma once

#include <vector>

#include "support/random.h"

namespace tengen {

class Spsa {
 public:
  struct Trial {
    std::vector<double> one;
    std::vector<double> other;
  };

  // Steps shrink over the `trials` that are planned.
  Spsa(std::vector<double> start, int trials, std::uint64_t seed);

  Trial next_trial();
  // `lead` is `one`'s wins less its losses, in a pair of games against `other`.
  void learn(const Trial& trial, int lead);
  // An average of the points so far that favours the late ones, and has less noise than the last.
  const std::vector<double>& estimate() const { return average_; }

 private:
  double progress() const { return static_cast<double>(learnt_) / trials_; }

  std::vector<double> point_;
  std::vector<double> average_;
  int trials_;
  int learnt_ = 0;
  Random random_;
};

}  // namespace tengen
