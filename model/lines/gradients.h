// A `lines` net's gradients on a CPU, with vector instructions chosen at run time.
#pragma once

#include "model/net.h"
#include "model/sample.h"

namespace tengen::lines {

// `gradient` is laid out like the net's weights.
Losses add_gradients(const Net& net, std::span<const Sample> samples, std::span<float> gradient);

}  // namespace tengen::lines
