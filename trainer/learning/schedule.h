// The schedules of the learning rate and of the EMA. Neither depends on the run's length, so
// extending a run equals having asked for more at first.
#pragma once

#include <algorithm>
#include <cmath>

#include "trainer/config/config.h"

namespace tengen {

// The rate after that many samples. `warm_up` is the share of the warm-up that is done.
inline double learning_rate(const LearnerSettings& settings, std::int64_t samples, double warm_up) {
  return settings.rate * std::min(warm_up, 1.0) /
         std::sqrt(1 + 3 * static_cast<double>(samples) / settings.rate_half_life);
}

// How far the EMA moves towards the weights, in the step with that number.
inline float average_share(const LearnerSettings& settings, double step) {
  return static_cast<float>(1 / (1 + settings.average_span * step));
}

}  // namespace tengen
