// Text files of games as people type them: a move list on each line, or one game down the page.
#pragma once

#include "game/records/record.h"

namespace tengen {

// A line may also be an opening's offsets from the centre, such as "0,0, 1,-1", the protocol's
// coordinates, such as "7,7 8,6", a test such as "h8i9 win j10 g7", one of Pons's, such as
// "4453 -2", or PlayOK's moves. This is the last format that is tried, so it refuses unknown ones.
void read_list_file(std::string_view text, const GameChoice& choice, const RecordVisitor& visit);

}  // namespace tengen
