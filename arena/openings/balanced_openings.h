// The default openings of a match. They come from the game's book and, where there is none or it
// has run out, are balanced on the spot.
#pragma once

#include <stop_token>

#include "arena/openings/openings.h"
#include "arena/players/player_spec.h"

namespace tengen {

// The book that is shipped for exactly this game and board, which is empty if there is none.
std::vector<MoveList> shipped_book(const Rules& rules);

// About how many of a net's simulations would take as long as a turn of the second slowest of these
// players. A weaker player gains nothing from openings that only a deep search tells apart.
double effort_of(std::span<const PlayerSpec> players, double default_milliseconds);

// `seed` shuffles the book. Balancing on the spot goes as deep as costs a small share of games
// with that `effort`. After a stop request, any opening will do.
OpeningSource balanced_openings(const Rules& rules, std::uint64_t seed, double effort,
                                const std::stop_token& stop = {});

}  // namespace tengen
