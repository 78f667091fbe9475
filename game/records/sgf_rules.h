// Interprets SGF's RU property as various programs write it.
#pragma once

#include <optional>

#include "game/rules.h"

namespace tengen {

struct NamedRules {
  Rules rules;
  // If this is false, the value names a variant, and `rules` are the nearest that Tengen has.
  bool is_exact = true;
  // KataGomo's Connect6 calls its rules freestyle too.
  bool is_katagomos = false;
};

// The value is the Gomocup protocol's number, one of Tengen's names of games, KataGomo's rules, or
// a phrase.
std::optional<NamedRules> rules_named(std::string_view value);

}  // namespace tengen
