// Any kind of net on the CPU, without LibTorch. A leaf's result does not depend on any other.
#pragma once

#include "model/net.h"

namespace tengen {

// Preparing the net may use `threads` threads.
inline EvaluatorFactory cpu_evaluators(const Net& net, int threads = 1) {
  return architecture_of(net.shape.kind).evaluators(net, threads);
}

// Floats can overflow, and a search must never meet the result. This throws if they have.
void check_finite(const Evaluation& evaluation);

}  // namespace tengen
