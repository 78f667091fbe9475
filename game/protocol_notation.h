// How the Gomocup and Connect6 protocols write points and rules. A malformed text, or a point off
// the board, is an InputError.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "game/rules.h"

namespace tengen {

namespace gomocup {

// A point is "x,y", both from 0 at the top left.
std::string to_text(Point point, const Rules& rules);
Point parse_point(std::string_view text, const Rules& rules);

// The game's number for `INFO rule`. A game that has none is an InputError.
int rule_number(const Rules& rules);
// The game with this number, on its usual board.
std::optional<Rules> rules_of(int rule_number);

}  // namespace gomocup

namespace connect6 {

// A stone is two capitals, its column and then its row from the bottom, as in "JKKL".
std::string to_text(std::span<const Point> turn);
// Reads one or two stones; "JJJJ" is one.
std::vector<Point> parse_turn(std::string_view text, const Rules& rules);

}  // namespace connect6

}  // namespace tengen
