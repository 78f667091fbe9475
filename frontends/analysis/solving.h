// Sets up the solver that proves a position's result, for the `solve` command and the page.
#pragma once

#include "arena/players/roster.h"
#include "search/prover/solver.h"

namespace tengen {

inline constexpr double kSolvingMilliseconds = 10'000;

// Sizes the tables for searches of about that time. The game's shipped net, if any, guides them.
Solver make_solver(const Rules& rules, double milliseconds, int threads, std::size_t most_bytes);

// These say why nothing was proven, in a word for programs or a phrase for people, or are empty.
std::string_view reason_word(Obstacle obstacle);
std::string_view reason_phrase(Obstacle obstacle);

}  // namespace tengen
