// Openings from a given list, such as a file.
#pragma once

#include "arena/openings/openings.h"

namespace tengen {

// Yields the list in order, then under each symmetry, and then repeats. It must not be empty.
OpeningSource listed_openings(const Rules& rules, std::vector<MoveList> listed);

}  // namespace tengen
