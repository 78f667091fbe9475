// How the Gomocup and Connect6 protocols and GTP write moves and rules. A malformed text, or a
// point off the board, is an InputError.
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

namespace gtp {

inline constexpr std::string_view kColumns = "ABCDEFGHJKLMNOPQRSTUVWXYZ";

// A move is "pass", a vertex such as "J9", or a piece's two vertices. No column is called I.
std::string to_text(Point move, const Rules& rules);
std::string to_text(std::span<const Point> moves, const Rules& rules);
// Whether it could be a move on some board.
bool is_like_a_move(std::string_view text);
// It reads a pass in any game.
Point parse_move(std::string_view text, const Rules& rules);

}  // namespace gtp

}  // namespace tengen
