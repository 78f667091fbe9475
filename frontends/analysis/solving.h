// Proving a position's result, as the command and the page do.
#pragma once

#include "arena/players/roster.h"
#include "search/prover/solver.h"

namespace tengen {

inline constexpr double kSolvingMilliseconds = 10'000;

// For searches of about that time, and guided by the shipped net if the game has one.
Solver make_solver(const Rules& rules, double milliseconds, int threads, std::size_t most_bytes);

// One word for programs, and a phrase for people. Both are empty if there is a proof.
std::string_view reason_word(Obstacle obstacle);
std::string_view reason_phrase(Obstacle obstacle);

}  // namespace tengen
