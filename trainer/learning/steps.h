// Trains on samples from the replay buffer. Ranks, and the threads of each, share out every batch
// and sum their gradients.
#pragma once

#include <stop_token>

#include "trainer/hardware/hardware.h"
#include "trainer/learning/optimizer.h"
#include "trainer/learning/replay_buffer.h"

namespace tengen {

// Takes `steps` steps and returns each head's mean loss. After a stop request on any rank, all take
// the same smaller number. The samples depend on `seed` and the step's number, but not on the
// hardware.
Losses learn(Optimizer& optimizer, const ReplayBuffer& window, const LearnerSettings& settings,
             std::int64_t steps, std::uint64_t seed, const Hardware& hardware,
             const std::stop_token& stop);

}  // namespace tengen
