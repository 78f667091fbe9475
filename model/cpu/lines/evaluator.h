// A `lines` net in 16-bit fixed point. The ladder's levels are such nets, so this arithmetic must
// never change. It fuses the whole of a plan of the usual form, and refuses any other.
#pragma once

#include "model/net.h"

namespace tengen {

// Making the net's table may use `threads` threads.
EvaluatorFactory line_evaluators(const Net& net, int threads = 1);

}  // namespace tengen
