// Runs Tengen as an engine for GUIs and match managers. Each function returns at the protocol's
// last command or at the end of the input; a bad line gets an error line and changes nothing.
#pragma once

#include <iosfwd>

#include "frontends/protocols/engine.h"
#include "game/games/games.h"

namespace tengen {

// `rules` holds until the manager says otherwise.
void speak_gomocup(Engine& engine, const Rules& rules, std::istream& input, std::ostream& output);

void speak_connect6(Engine& engine, const Rules& rules, std::istream& input, std::ostream& output);

void speak_gtp(Engine& engine, const Rules& rules, std::istream& input, std::ostream& output);

// The protocol that this game's programs usually speak.
inline auto usual_protocol(const Rules& rules) {
  if (rules.stones_per_turn == 2) return speak_connect6;
  return game_of(rules).protocol_rule ? speak_gomocup : speak_gtp;
}

}  // namespace tengen
