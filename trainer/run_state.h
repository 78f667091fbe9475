// Everything but the games that a run needs to go on exactly as if it had never stopped.
#pragma once

#include "trainer/metrics.h"
#include "trainer/optimizer.h"

namespace tengen {

struct RunState {
  Optimizer optimizer;
  // Of the last whole generation; generation 0 is the untrained net.
  Metrics metrics{};
  // The oldest generation in the replay window.
  int window_start = 1;
};

std::string encode_state(const RunState& state);
RunState decode_state(std::string_view bytes, const Rules& rules, const NetShape& shape);

}  // namespace tengen
