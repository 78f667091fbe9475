// Roughly even openings that cost next to nothing. The ladder's scale and runs' stored ratings rest
// on them, so they must stay as they are.
#pragma once

#include <stop_token>

#include "arena/openings/openings.h"

namespace tengen {

// Yields random clusters that a short classic search finds balanced. None is a reflection of
// another, unless the board is too small to have enough.
// After a stop request, any opening will do.
OpeningSource random_openings(const Rules& rules, std::uint64_t seed,
                              const std::stop_token& stop = {});

}  // namespace tengen
