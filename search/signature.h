// One number that sums up what every search does on some fixed positions. A change that is meant to
// leave behaviour alone, such as a faster or tidier search, must leave this number alone.
#pragma once

#include <string>

#include "search/mcts/settings.h"

namespace tengen {

// Sixteen hexadecimal digits. A net's search is guided by a stand-in that counts stones, since real
// nets round differently on different processors. `settings` are those that it plays with.
std::string search_signature(const SearchSettings& settings = {});

}  // namespace tengen
