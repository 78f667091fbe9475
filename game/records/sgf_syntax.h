// Reads and writes the syntax of SGF (red-bean.com/sgf), without interpreting it.
#pragma once

#include <span>

#include "game/records/tree.h"

namespace tengen {

inline constexpr std::size_t kDeepestBranch = 10'000;

bool starts_with_game(std::string_view text);
// Drops whatever stands before the next game tree, and returns whether there is one.
bool skip_to_game(std::string_view& text);

// Takes that tree off the front of `text`. Its nodes are in preorder, and have only properties:
// names in capitals, and values without escapes, as the file's bytes but for NULs. Since large
// trees are mostly moves, those off the main line may be folded into less memory.
Tree take_game_tree(std::string_view& text);
// Makes such a move a property again.
void unfold_move(RecordNode& node);

void append_properties(std::string& text, std::span<const Property> properties);

}  // namespace tengen
