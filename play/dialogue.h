// A game as a plain dialogue: the board is printed, and people type their points.
#pragma once

#include <iosfwd>
#include <optional>

#include "arena/tournament.h"

namespace tengen {

// By colour; a seat without an entrant is a person's.
using Seats = std::array<std::optional<Entrant>, 2>;

// Plays from `start` until the game ends, a person leaves, or the input does.
void play_dialogue(const Position& start, const Seats& seats, std::uint64_t seed,
                   std::istream& input, std::ostream& output);

}  // namespace tengen
