// Who plays a game, and what a person may do in one.
#pragma once

#include <optional>

#include "players/entrant.h"

namespace tengen {

// By colour; a seat without an entrant is a person's.
using Seats = std::array<std::optional<Entrant>, 2>;

// After some or all of a turn's stones. Any other points are an InputError.
Position with_stones(Position position, std::span<const Point> points);

// Before the last stone that a person placed. If there is none from `first_move` on, that is an
// InputError.
Position taken_back(const Position& position, int first_move, const Seats& seats);

}  // namespace tengen
