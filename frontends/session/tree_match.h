// Finds a record's lines and notes in a study that may have grown from it.
#pragma once

#include "game/records/record.h"

namespace tengen {

struct TreeMatch {
  // The study's nodes that match the record's main line, as far as the two agree.
  std::vector<NodeNumber> main_line;
  // This is true if the study has all of the record's variations, comments, marks and game details.
  bool is_whole = false;
};

// The comparison ignores the rules, the result and the order of variations.
TreeMatch find_in(const Record& study, const Record& record);

}  // namespace tengen
