#include "search/mcts/constants.h"

#include <algorithm>

#include "support/text.h"

namespace tengen {
namespace {

// Gives a member of SearchSettings, const or not.
// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define FIELD(member) [](auto& settings) -> auto& { return settings.member; }

template <class Field,
          class Number = std::remove_cvref_t<std::invoke_result_t<Field, SearchSettings&>>>
SearchConstant constant(std::string_view key, Field field, std::type_identity_t<Number> low,
                        std::type_identity_t<Number> high, std::string_view help) {
  return {key,
          help,
          static_cast<double>(low),
          static_cast<double>(high),
          std::is_integral_v<Number>,
          field,
          [=](SearchSettings& settings, std::string_view text) {
            field(settings) = parse_number(text, low, high);
          }};
}

}  // namespace

const std::vector<SearchConstant>& search_constants() {
  static const std::vector<SearchConstant> constants = {
      constant("exploration", FIELD(puct.exploration), 0.01F, 100,
               "The PUCT constant (c_puct), for values from -1 to 1."),
      constant("growth", FIELD(puct.growth), 0, 10,
               "c_puct grows by this with each doubling of a position's visits beyond about 100."),
      constant("first_play", FIELD(puct.fpu_reduction), -1, 2,
               "The first-play urgency (FPU) reduction: an unvisited move's value is its parent's "
               "less this."),
      constant("taper", FIELD(puct.taper), 0, 1,
               "c_puct and the FPU reduction shrink by this times the squared value, as a game "
               "gets decided."),
      constant("sharpness", FIELD(puct.inverse_temperature), 0.01F, 4,
               "The inverse of the policy temperature. It is 1 for a net trained with "
               "`search.root: puct`."),
      constant(
          "root_softness", FIELD(puct.root_softness), 0, 1,
          "The root's policy temperature is higher: `sharpness` is reduced by this share there."),
      constant(
          "threat_prior", FIELD(puct.threat_prior), 0, 0.02F,
          "A move that makes or stops a threat has at least this times the best move's prior."),
      constant("value_weight", FIELD(value_weight), 0, 50,
               "The move played has the greatest weight, which is its visits times exp(this times "
               "its value)."),
      constant("temperature", FIELD(temperature), 0, 10,
               "The move temperature. Above 0, the move is sampled by those weights to the power 1 "
               "/ this."),
      constant("root_win_nodes", FIELD(root_win_nodes), 1, 100'000,
               "The node limit of the VCF search (victory by continuous fours) at the root."),
      constant("leaf_win_nodes", FIELD(leaf_win_nodes), 1, 10'000,
               "The node limit of the VCF search at each new leaf."),
      constant("proof_effort", FIELD(proof_effort), 0, 10,
               "The df-pn prover gets this many nodes for each visit to a position, times 1 plus "
               "its value."),
      constant("root_proof_effort", FIELD(root_proof_effort), 0, 10,
               "The prover's nodes for each visit to the root, fewer after 100,000. It is 0.6 in "
               "`analyze`."),
      constant(
          "reply_proof_effort", FIELD(reply_proof_effort), 0, 10,
          "The prover's nodes against a root move, for each of its visits, times the square of "
          "its share of all visits."),
      constant("first_stone_share", FIELD(first_stone_share), 0.05, 0.95,
               "The share of a two-stone turn's time and nodes that its first stone gets."),
      constant("pace", FIELD(pace), 0, 10,
               "Scales the time that time management gives a move on a clock. With 0, all get an "
               "even share."),
  };
  return constants;
}

#undef FIELD

const SearchConstant* find_search_constant(std::string_view key) {
  const auto found = std::ranges::find(search_constants(), key, &SearchConstant::key);
  return found == search_constants().end() ? nullptr : &*found;
}

std::string search_constants_reference() {
  std::string table = "| Key | Default | Range | Meaning |\n|---|---|---|---|\n";
  for (const SearchConstant& each : search_constants()) {
    table += fmt::format("| `{}` | {:g} | {:g} to {:g} | {} |\n", each.key, each.get({}), each.low,
                         each.high, each.help);
  }
  return table;
}

}  // namespace tengen
