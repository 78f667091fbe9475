#include "model/shipped_nets.h"

#include <algorithm>

#include "embedded/nets.h"
#include "support/error.h"

namespace tengen {

Net shipped_net(const Rules& rules) {
  for (const EmbeddedFile& file : embedded::nets()) {
    if (parse_rules(file.name).same_game(rules)) return decode_net(file.bytes);
  }
  throw InputError("no net is shipped for {0}; train one with 'train --game {0}', or use alphabeta",
                   to_string(rules));
}

bool has_shipped_net(const Rules& rules) {
  return std::ranges::any_of(embedded::nets(), [&](const EmbeddedFile& file) {
    return parse_rules(file.name).same_game(rules);
  });
}

}  // namespace tengen
