// PlayOK's records: tags as in chess, and then numbered moves with the choices of Swap2.
#pragma once

#include "game/records/record.h"

namespace tengen {

bool starts_with_tag(std::string_view text);

void read_playok(std::string_view text, const GameChoice& choice, const RecordVisitor& visit);

// Whether numbered moves have the choice of a colour among them, as in "2. k7 white".
bool has_swap2_choice(std::string_view moves);
// One game's moves, without tags.
Record parse_playok_moves(std::string_view moves, const GameChoice& choice);

}  // namespace tengen
