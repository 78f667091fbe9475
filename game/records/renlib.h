// Reads and writes RenLib's libraries: one tree on a 15x15 board, with comments, marks and labels.
#pragma once

#include "game/records/record.h"

namespace tengen {

inline constexpr std::string_view kRenLibMark = "\xFFRenLib\xFF";

Record read_renlib(std::string_view bytes, const GameChoice& choice);

// Throws an InputError if a library cannot hold games under these rules.
void check_library_holds(const Rules& rules);
// The tree must have only moves, and their colours must alternate.
std::string write_renlib(const Tree& tree);

}  // namespace tengen
