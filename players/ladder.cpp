#include "players/ladder.h"

#include "embedded/ladder_nets.h"
#include "model/shipped_nets.h"
#include "support/error.h"

namespace tengen {

int top_level(const Rules& rules) {
  return net_bytes_for(rules, embedded::ladder_nets()) ? static_cast<int>(kLadder.size())
                                                       : kAlphaBetaLevels;
}

Net ladder_net(const Rules& rules) {
  if (const auto bytes = net_bytes_for(rules, embedded::ladder_nets())) return decode_net(*bytes);
  throw InputError("the ladder of {} ends at level {}", to_string(rules), kAlphaBetaLevels);
}

}  // namespace tengen
