// The match that decides whether a run's net takes over from its teacher.
#pragma once

#include "trainer/hardware/hardware.h"
#include "trainer/storage/run_state.h"

namespace tengen {

// Whether the match is due, was played, and showed the run's net at least level at equal
// simulations. After a stop request the answer means nothing.
bool has_caught_up(const RunState& state, const Hardware& hardware);

}  // namespace tengen
