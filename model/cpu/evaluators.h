// Any kind of net on the CPU, without LibTorch. A leaf's result does not depend on any other leaf,
// and a pattern net's does not depend on the processor.
#pragma once

#include "model/net.h"

namespace tengen {

// How a pattern net plays. A resnet always plays in floats, and so does a net with a weight beyond
// its limit.
enum class Precision : std::uint8_t { Quantised, Float };

// Preparing the net may use `threads` threads. A plan that cannot run is an InputError. A user's
// net runs wherever its code does.
EvaluatorFactory cpu_evaluators(const Net& net, int threads = 1,
                                Precision precision = Precision::Quantised);

// About how much memory a net takes once it is prepared.
std::size_t prepared_bytes(const Net& net, const Rules& rules);

}  // namespace tengen
