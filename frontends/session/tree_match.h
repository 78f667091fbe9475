// Finds a record's lines and notes in a study that may have grown from it.
#pragma once

#include "game/records/record.h"

namespace tengen {

struct TreeMatch {
  // The study's nodes along the record's main line, as far as it has them.
  std::vector<NodeNumber> main_line;
  // Whether the study has all of the record's variations, comments, marks and facts.
  bool is_whole = false;
};

// The rules, the result and the order of variations do not count.
TreeMatch find_in(const Record& study, const Record& record);

}  // namespace tengen
