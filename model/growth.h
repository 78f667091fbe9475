// Makes a net larger without changing what it computes, as Net2Net does (Chen et al., 2016). What
// is new starts at random, but nothing old reads it yet, and a new layer passes its input on.
#pragma once

#include "model/net.h"

namespace tengen {

// Whether `to` is of the same kind, and nowhere smaller.
bool can_grow(const NetShape& from, const NetShape& to);

// The seed is for the new weights.
Net grown(const Net& net, const NetShape& shape, std::uint64_t seed);

}  // namespace tengen
