// The syntax of SGF (red-bean.com/sgf), without its meaning.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tengen {

struct SgfProperty {
  // In capitals.
  std::string name;
  // Without escapes. A property with several values appears once for each.
  std::string value;
  bool in_root = false;
};

// Takes the next game tree off the front of `text`, and returns the properties along its main
// line. `text` must start at the tree's opening parenthesis.
std::vector<SgfProperty> take_main_line(std::string_view& text);

// Drops whatever stands before the next game tree, and returns whether there is one.
bool skip_to_game(std::string_view& text);

// NAME[value], escaped.
std::string sgf_property(std::string_view name, std::string_view value);

}  // namespace tengen
