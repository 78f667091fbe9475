// Roughly even openings that cost next to nothing. The ladder's scale and runs' stored ratings rest
// on them, so they must stay as they are.
#pragma once

#include "arena/openings/openings.h"

namespace tengen {

// Random clusters that a short classic search finds even. None is a reflection of another, unless
// the board is too small to have so many.
OpeningSource random_openings(const Rules& rules, std::uint64_t seed);

}  // namespace tengen
