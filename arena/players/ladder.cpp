#include "arena/players/ladder.h"

#include "embedded/ladder_nets.h"
#include "model/shipped_nets.h"
#include "support/error.h"

namespace tengen {

int top_level(const Rules& rules) {
  return net_file_for(rules, embedded::ladder_nets()) ? static_cast<int>(kLadder.size())
                                                      : kAlphaBetaLevels;
}

std::optional<std::string> ladder_caveat(const Rules& rules) {
  if (rules == Rules()) return std::nullopt;
  return fmt::format("The ladder was measured in gomoku, so it is no true Elo scale for {}.",
                     to_string(rules));
}

Net ladder_net(const Rules& rules) {
  if (const auto file = net_file_for(rules, embedded::ladder_nets()))
    return decode_net(file->bytes());
  throw InputError("the ladder of {} ends at level {}", to_string(rules), kAlphaBetaLevels);
}

void apply_ladder_constants(SearchSettings& settings) {
  settings.puct = {.exploration = 1.3F,
                   .growth = 0,
                   .fpu_reduction = 0.05F,
                   .taper = 0.5F,
                   .inverse_temperature = 0.5F,
                   .root_softness = 0,
                   .threat_prior = 0};
  settings.value_weight = 10;
  settings.root_win_nodes = 2000;
  settings.leaf_win_nodes = 40;
  settings.proof_effort = 0;
  settings.root_proof_effort = 0;
  settings.reply_proof_effort = 0;
  settings.first_stone_share = 0.75;
}

}  // namespace tengen
