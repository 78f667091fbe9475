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

// "x,y", both from 0 at the top left.
std::string to_text(Point point, const Rules& rules);
Point parse_point(std::string_view text, const Rules& rules);

// For `INFO rule`. A game that has no number is an InputError.
int rule_number(const Rules& rules);
// On the usual board.
std::optional<Rules> rules_of(int rule_number);

}  // namespace gomocup

namespace connect6 {

// Two capitals a stone, column then row from the bottom, as in "JKKL".
std::string to_text(std::span<const Point> turn);
// One or two stones; "JJJJ" is one.
std::vector<Point> parse_turn(std::string_view text, const Rules& rules);

}  // namespace connect6

}  // namespace tengen
