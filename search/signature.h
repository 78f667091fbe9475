// The search signature: a hash of what every search does on fixed positions, like Stockfish's
// bench. A change that should only make a search faster or tidier must not change it.
#pragma once

#include <string>

#include "search/mcts/settings.h"

namespace tengen {

// Returns sixteen hexadecimal digits. MCTS runs with `settings` and an integer stand-in for a net,
// since real nets round differently on different processors.
std::string search_signature(const SearchSettings& settings = {});

}  // namespace tengen
