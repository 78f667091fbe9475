// The steps of InputReader that choose the sites and pair them. Both need the sites' arms.
#pragma once

#include "model/input/reader.h"

namespace tengen {

// It also keeps the sites that tie with the last, so that no symmetry is broken.
void keep_best_sites(std::span<const WindowSummary> summaries, int wanted, Sites& sites);

// Without summaries it pairs neighbours.
void find_pairs(std::span<const WindowSummary> summaries, NetInput& input);

}  // namespace tengen
