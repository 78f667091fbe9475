// Trains on samples from the replay window. Threads share out each batch and sum their gradients.
#pragma once

#include <stop_token>

#include "trainer/optimizer.h"
#include "trainer/replay_window.h"

namespace tengen {

// Takes `steps` steps, or fewer after a stop request, and returns the mean losses. The samples
// depend on `seed` and the step's number, but not on the number of threads.
Losses learn(Optimizer& optimizer, const ReplayWindow& window, const LearnerSettings& settings,
             std::int64_t steps, std::uint64_t seed, int threads, const std::stop_token& stop);

}  // namespace tengen
