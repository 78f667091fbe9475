// Tactics where stones at both ends spoil a row. A four may then have two answers, and one stone
// may stop two completions.
#pragma once

#include "search/tactics/assess.h"
#include "search/tactics/near_rows.h"

namespace tengen {

// The side to move has no completion.
Assessment assess_with_blocked_ends(const Position& position, const NearRows& own,
                                    const NearRows& theirs);

}  // namespace tengen
