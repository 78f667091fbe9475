// Runs Tengen as an engine for GUIs and match managers. Each function returns at the protocol's
// last command or at the end of the input; a bad line gets an error line and changes nothing.
#pragma once

#include <iosfwd>

#include "frontends/protocols/engine.h"
#include "game/mechanics.h"

namespace tengen {

// `rules` holds until the manager says otherwise.
void speak_gomocup(Engine& engine, const Rules& rules, std::istream& input, std::ostream& output);

void speak_connect6(Engine& engine, const Rules& rules, std::istream& input, std::ostream& output);

void speak_gtp(Engine& engine, const Rules& rules, std::istream& input, std::ostream& output);

// The protocol that this game's programs usually speak.
inline auto usual_protocol(const Rules& rules) {
  if (rules.has_mechanics() && !rules.mechanics->traits.stones_stay) return speak_gtp;
  return rules.stones_per_turn == 2 ? speak_connect6 : speak_gomocup;
}

}  // namespace tengen
