// Openings that are given, as in a file.
#pragma once

#include "arena/openings/openings.h"

namespace tengen {

// These in order, then again under each symmetry, then from the top. There must be at least one.
OpeningSource listed_openings(const Rules& rules, std::vector<MoveList> listed);

}  // namespace tengen
