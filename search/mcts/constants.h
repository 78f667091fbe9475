// The tunable constants of MCTS in play, each with its key. A player's options, `tune` and the
// reference table all come from this one list. SearchSettings has the defaults.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "search/mcts/settings.h"

namespace tengen {

struct SearchConstant {
  std::string_view key;
  std::string_view help;
  double low;
  double high;
  bool is_whole;
  std::function<double(const SearchSettings&)> get;
  // Anything but a number in its range is an InputError.
  std::function<void(SearchSettings&, std::string_view)> set;
};

const std::vector<SearchConstant>& search_constants();
// Returns null for an unknown key.
const SearchConstant* find_search_constant(std::string_view key);

// Returns the constants as a Markdown table.
std::string search_constants_reference();

}  // namespace tengen
