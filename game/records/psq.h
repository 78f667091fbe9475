// Reads and writes Piskvork's .psq, as in the Gomocup archives. A file has one game and no rules.
#pragma once

#include "game/records/record.h"

namespace tengen {

// `file_stem` may be empty.
Record read_psq(std::string_view text, std::string_view file_stem, const GameChoice& choice);

// The record must have no set-up stones. A pass, or a game of two stones a turn, is an InputError.
std::string write_psq(const Record& record);

}  // namespace tengen
