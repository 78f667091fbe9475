#include "game/records/sgf_rules.h"

#include <algorithm>
#include <cctype>

#include "game/plugin/plugin.h"
#include "game/protocol_notation.h"
#include "support/text.h"

namespace tengen {
namespace {

// Returns the game that a phrase such as "Renju (RIF)" or "Standard Gomoku" means.
std::optional<Rules> rules_described(std::string phrase) {
  // The first entry that matches is used.
  constexpr std::array<std::pair<std::string_view, std::string_view>, 6> kWords = {
      {{"renju rif sakata soosyrv taraguchi tarannikov yamaguchi", "renju"},
       {"connect6", "connect6"},
       {"caro6", "caro6"},
       {"caro", "caro"},
       {"standard exact", "standard"},
       {"freestyle free gomoku", "gomoku"}}};
  std::ranges::replace_if(phrase, [](unsigned char sign) { return std::isalnum(sign) == 0; }, ' ');
  const std::vector<std::string_view> said = split(phrase, " ");
  for (const auto& [words, game] : kWords) {
    if (std::ranges::find_first_of(said, split(words, " ")) != said.end()) return parse_rules(game);
  }
  return std::nullopt;
}

// KataGomo runs the keys and values of its rules together, in an order that is fixed.
std::optional<NamedRules> katagomo_rules(std::string_view text) {
  struct Start {
    std::string_view text;
    std::string_view game;
    bool is_exact;
  };
  // Under SIXWINRULE_CARO, six in a row win unless both ends are blocked.
  constexpr std::array<Start, 6> kStarts = {{{"basicrulefreestyle", "gomoku", true},
                                             {"basicrulestandard", "standard", true},
                                             {"basicrulerenju", "renju", true},
                                             {"sixwinrulesixwinrule_never", "caro", true},
                                             {"sixwinrulesixwinrule_always", "caro6", true},
                                             {"sixwinrulesixwinrule_caro", "caro6", false}}};
  const auto start =
      std::ranges::find_if(kStarts, [&](const Start& each) { return text.starts_with(each.text); });
  if (start == kStarts.end()) return std::nullopt;
  text.remove_prefix(start->text.size());
  for (const std::string_view usual : {"wallblock0", "vcnrulenovc", "firstpasswin0"}) {
    if (text.starts_with(usual)) text.remove_prefix(usual.size());
  }
  // A limit on the moves only ends a game early, and then the record has its result.
  const bool is_usual = text.empty() || text.starts_with("maxmoves") || text.starts_with("komi");
  return NamedRules{parse_rules(start->game), start->is_exact && is_usual, true};
}

}  // namespace

std::optional<NamedRules> rules_named(std::string_view value) {
  value = trim(value);
  if (value.empty()) return std::nullopt;
  if (const auto numbered = gomocup::rules_of(to_number<int>(value).value_or(-1)))
    return NamedRules{*numbered};
  if (const auto joined = katagomo_rules(lower_case(value))) return joined;
  try {
    return NamedRules{parse_rules(value)};
  } catch (const MissingPlugin&) {
    throw;
  } catch (const InputError&) {
    const std::optional<Rules> described = rules_described(lower_case(value));
    return described ? std::optional(NamedRules{*described}) : std::nullopt;
  }
}

}  // namespace tengen
