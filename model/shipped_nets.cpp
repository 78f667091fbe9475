#include "model/shipped_nets.h"

#include "embedded/nets.h"
#include "support/error.h"

namespace tengen {

std::optional<EmbeddedFile> net_file_for(const Rules& rules, std::span<const EmbeddedFile> nets) {
  for (const EmbeddedFile& file : nets) {
    if (parse_rules(file.name).same_game(rules)) return file;
  }
  return std::nullopt;
}

Net shipped_net(const Rules& rules) {
  if (const auto file = net_file_for(rules, embedded::nets())) return decode_net(file->bytes());
  if (rules.has_mechanics())
    throw InputError("no net is shipped for a plugin; train one, or use uct");
  throw InputError("no net is shipped for {0}; train one with 'train --game {0}', or use alphabeta",
                   to_string(rules));
}

bool has_shipped_net(const Rules& rules) {
  return net_file_for(rules, embedded::nets()).has_value();
}

}  // namespace tengen
