// Piskvork's records, as in the Gomocup archives. A file holds one game and does not name its rule.
#pragma once

#include "game/records/record.h"

namespace tengen {

Record read_psq(std::string_view text, const GameChoice& choice);

// The record must have no set-up stones. A game of two stones a turn is an InputError.
std::string write_psq(const Record& record);

}  // namespace tengen
