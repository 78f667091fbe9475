// The losses and gradients of a `pairs` or `cells` net on a CPU. As separate tensor operations they
// would spend their time on trips to memory; here a position stays in the cache from start to end.
#pragma once

#include "model/net.h"

namespace tengen {

// Whether add_gradients has the derivative of every step. LibTorch trains the other plans.
inline bool has_cpu_gradients(const Plan& plan) { return !plan.is_resnet() && !plan.has_gates; }

// `gradient` is laid out like the net's weights. Returns the sum of each head's losses.
std::vector<double> add_gradients(const Net& net, std::span<const Sample> samples,
                                  std::span<float> gradient);

}  // namespace tengen
