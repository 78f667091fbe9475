// Openings that are even but not drawish, for players who would draw many of the usual ones.
#pragma once

#include <stop_token>

#include "arena/openings/openings.h"

namespace tengen {

// A random cluster near the centre that a fixed judge finds even, and whose quick games against
// itself are won soon, by either colour. The judge is the ladder's net, or alpha-beta where there
// is none. After a stop request, any opening will do.
OpeningSource sharp_openings(const Rules& rules, std::uint64_t seed,
                             const std::stop_token& stop = {});

}  // namespace tengen
