// AdamW (Loshchilov and Hutter, 2019) on a net's flat list of weights, with a running average.
#pragma once

#include <span>
#include <vector>

#include "model/net.h"
#include "trainer/config.h"

namespace tengen {

struct Optimizer {
  explicit Optimizer(const Net& start);

  // `gradient_sum` is over `settings.batch` samples, as sum_gradients gives it.
  void step(std::span<const float> gradient_sum, const LearnerSettings& settings);
  bool is_finite() const;

  // The weights being trained.
  Net current;
  // Their recent average: the net that plays and is published.
  Net average;
  std::vector<float> first_moment;
  std::vector<float> second_moment;
  std::int64_t steps = 0;
  std::int64_t samples = 0;
};

// It does not depend on the run's length, so extending a run equals having asked for more at first.
double learning_rate(const LearnerSettings& settings, std::int64_t steps, std::int64_t samples);

}  // namespace tengen
