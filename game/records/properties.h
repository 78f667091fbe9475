// Interprets a node's SGF properties on a board.
#pragma once

#include "game/opening_rule.h"
#include "game/records/tree.h"

namespace tengen {

// These are Tengen's own properties. The root may have the number of stones that were given or
// fixed by an opening rule, that rule's name, and the reason for a forfeit.
inline constexpr std::string_view kOpeningStones = "XO";
inline constexpr std::string_view kOpeningRule = "XR";
inline constexpr std::string_view kForfeitReason = "XF";
// A node with this property is a step of an opening rule that places no stone.
inline constexpr std::string_view kOpeningChoice = "XC";

// A node with this property ends a main line whose last position has variations.
inline constexpr std::string_view kEndOfGame = "XE";

// The root may have the last position's exact score, as Pons's Connect Four tests or .obf give it.
inline constexpr std::string_view kExactScore = "XV";

inline RecordNode end_of_game_node() { return {.properties = {{std::string(kEndOfGame), "1"}}}; }

// Takes a step of the opening, and returns its node.
RecordNode step_node(Opening& opening, std::string_view word);

// These convert for formats that count columns from the left and rows from the top, both from 0.
Point point_from_top(int x, int y, const Rules& rules);
inline int row_from_top(Point point, const Rules& rules) {
  return rules.rows_from_top ? point.y() : rules.height - 1 - point.y();
}

// Returns "B" or "W".
std::string color_letter(Color color);
// Returns a point such as "hh".
std::string sgf_point(Point point, const Rules& rules);
// Returns a move's value, which is empty for a pass and has two points for a piece's move.
std::string sgf_move(Point move, const Rules& rules);
// Parses a move's value in any dialect. A Connect6 move may have two points.
std::vector<Point> parse_sgf_points(std::string_view value, const Rules& rules);
// Parses a point, or a rectangle such as "aa:cc".
PointSet parse_sgf_area(std::string_view value, const Rules& rules);

Result parse_result(std::string_view value);
// Returns a value such as "B+Resign", or an empty one for an unfinished game.
std::string result_value(Result result, std::string_view reason = "");
// Returns the position's result as such a value, with any margin, as in "B+3.5".
std::string result_value(const Position& position);

bool is_setup(const Property& property);
bool sets_up(const RecordNode& node);
std::vector<Property> setup_of(const RecordNode& node);
// Two steps are the same if they have the same move, set-up and opening choice.
bool is_same_step(const RecordNode& one, const RecordNode& other);
// Returns the first child of `parent` that is the same step, or kNowhere.
NodeNumber find_step(const Tree& tree, NodeNumber parent, const RecordNode& step);
// Adds and removes the node's set-up stones, and sets the side to move.
void set_up(Position& position, const RecordNode& node);
// Applies the node's set-up and its move. Variations may have moves out of turn, after the end or
// on occupied points, and such a stone is treated as a set-up stone.
void enter(Position& position, const RecordNode& node);
// Passes the turn to the other side. It does nothing unless any empty point may be played.
void give_up_turn(Position& position, Color passer);

}  // namespace tengen
