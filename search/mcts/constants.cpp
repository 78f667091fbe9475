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
               "PUCT's constant, for values from -1 to 1."),
      constant("growth", FIELD(puct.growth), 0, 10,
               "It grows by this with each doubling of a position's visits beyond about 100."),
      constant("first_play", FIELD(puct.first_play_reduction), -1, 2,
               "An unvisited move is assumed to be this much worse than its position."),
      constant(
          "taper", FIELD(puct.taper), 0, 1,
          "Exploration and that shrink by this times the squared value, as a game gets decided."),
      constant("sharpness", FIELD(puct.sharpness), 0.01F, 4,
               "A factor for the net's logits; 1 for a net trained with `search.root: puct`."),
      constant("root_softness", FIELD(puct.root_softness), 0, 1,
               "At the root that factor is less by this share of it."),
      constant(
          "threat_prior", FIELD(puct.threat_prior), 0, 0.02F,
          "A move that makes or stops a threat has at least this times the best move's prior."),
      constant("value_weight", FIELD(value_weight), 0, 50,
               "The move played has the most visits times e to the power of this times its value."),
      constant("temperature", FIELD(temperature), 0, 10,
               "Above 0, the move is drawn by lot, by those weights to the power of 1 over this."),
      constant("root_win_nodes", FIELD(root_win_nodes), 1, 100'000,
               "For finding a win by fours in the position that is asked about."),
      constant("leaf_win_nodes", FIELD(leaf_win_nodes), 1, 10'000,
               "For finding one in each new position of the search."),
      constant("proof_effort", FIELD(proof_effort), 0, 10,
               "The prover's nodes for each visit to a position, times 1 plus its value."),
      constant("root_proof_effort", FIELD(root_proof_effort), 0, 10,
               "Its nodes for each visit to the root, and fewer after 100,000; 0.6 in `analyze`."),
      constant("first_stone_share", FIELD(first_stone_share), 0.05, 0.95,
               "Of the limits of a turn of two stones."),
      constant("pace", FIELD(pace), 0, 10,
               "A factor for the time that a position gets from a game's clock; 0 gives each the "
               "same share."),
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
