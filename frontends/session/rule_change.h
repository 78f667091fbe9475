// The same record under other rules.
#pragma once

#include "game/records/record.h"

namespace tengen {

// On the same board. A main line that is not possible under them is an InputError.
Record under_rules(Record record, const Rules& rules);

}  // namespace tengen
