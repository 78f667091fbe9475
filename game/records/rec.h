// Gomotur's records, which Piskvork also writes: two names, and then one game's moves.
#pragma once

#include "game/records/record.h"

namespace tengen {

// Whether two names are followed by a move with its time.
bool is_like_rec(std::string_view text);

// `file_stem` may be empty.
Record read_rec(std::string_view text, std::string_view file_stem, const GameChoice& choice);

}  // namespace tengen
