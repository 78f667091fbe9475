// Either kind of net on the CPU, without LibTorch. A leaf's result does not depend on any other.
#pragma once

#include "model/net.h"

namespace tengen {

// Preparing the net may use `threads` threads.
EvaluatorFactory cpu_evaluators(const Net& net, int threads = 1);

// About what a net of this shape takes once it is prepared.
std::size_t prepared_bytes(const NetShape& shape, const Rules& rules);

// Floats can overflow, and a search must never meet the result. This throws if they have.
void check_finite(const Evaluation& evaluation);

}  // namespace tengen
