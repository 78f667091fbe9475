#include "arena/players/ineffective_options.h"

#include "arena/players/roster.h"
#include "search/mcts/constants.h"

namespace tengen {
namespace {

std::optional<std::string> why_constant_has_no_effect(const PlayerSpec& spec, std::string_view key,
                                                      const Rules& rules) {
  if (key == "pace" && !spec.clock) return "it needs clock=";
  if (key == "first_stone_share" && rules.stones_per_turn == 1) return "a turn is one stone";
  const bool is_vcf_budget = key.ends_with("win_nodes");
  if (is_vcf_budget && !rules.has_rows()) return "the game has no rows";
  if (is_vcf_budget || key.ends_with("proof_effort")) {
    if (!playing_settings(net_of(spec, rules), spec, {}).tactics)
      return "the net plays without tactics";
  } else if (spec.limits.nodes == 1) {
    return "with nodes=1 there is no search";
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> why_no_effect(const PlayerSpec& spec, std::string_view key,
                                         const Rules& rules) {
  if (spec.kind == PlayerSpec::Kind::Net)
    return find_search_constant(key) ? why_constant_has_no_effect(spec, key, rules) : std::nullopt;
  if (key == "threads" && spec.kind != PlayerSpec::Kind::Gomocup)
    return "only nets and Gomocup engines can be given threads";
  if ((key == "ms" || key == "nodes") && !spec.searches()) return "this player does not search";
  if (key == "ms" && spec.kind == PlayerSpec::Kind::Gtp && spec.limits.milliseconds < 1000)
    return "GTP has no time limit under a second";
  if (key == "ms" && spec.kind == PlayerSpec::Kind::Connect6)
    return "the Connect6 protocol has no time limit, so this only sets when the engine counts as "
           "hung";
  return std::nullopt;
}

}  // namespace tengen
