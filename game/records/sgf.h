// Reads and writes SGF, with the dialects of Gomoku, Renju and Connect6 programs.
#pragma once

#include "game/records/record.h"

namespace tengen {

void read_sgf(std::string_view text, const GameChoice& choice, const RecordVisitor& visit);

// Returns one game tree, in UTF-8.
std::string write_sgf(const Record& record);

}  // namespace tengen
