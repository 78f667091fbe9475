// What a `lines` net computes. It mixes a site's own features with its neighbours', by a weight for
// each channel, and with those of the other sites on its lines, through the gates of both.
#pragma once

#include "model/sites/plan.h"

namespace tengen::lines {

// A neighbour's weight is within this of zero.
inline constexpr float kNeighbourLimit = 1;

// A shape that cannot be built is an InputError.
sites::Plan plan_of(const NetShape& shape);

}  // namespace tengen::lines
