// What a `pairs` net computes. It adds to a site's own features those of each site that it is
// paired with, by a weight for each channel and class of pair. Every layer but the first is also
// told what the whole board holds.
#pragma once

#include "model/sites/plan.h"

namespace tengen::pairs {

// A pair's weight is within this of zero.
inline constexpr float kPairLimit = 1.25F;

// A shape that cannot be built is an InputError.
sites::Plan plan_of(const NetShape& shape);

}  // namespace tengen::pairs
