// A game as a plain dialogue: the board is printed, and people type their points.
#pragma once

#include <iosfwd>

#include "play/seats.h"

namespace tengen {

// Plays from `start` until the game ends, a person leaves, or the input does.
void play_dialogue(const Position& start, const Seats& seats, std::uint64_t seed,
                   std::istream& input, std::ostream& output);

}  // namespace tengen
