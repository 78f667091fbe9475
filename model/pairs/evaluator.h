// Evaluates a `pairs` net with vector instructions chosen at run time, and without LibTorch. It is
// all in integers, so a table gives the same results with any instructions.
#pragma once

#include "model/net.h"

namespace tengen {

// Bakes the net's table, on up to `threads` threads.
EvaluatorFactory pair_evaluators(const Net& net, int threads = 1);

}  // namespace tengen
