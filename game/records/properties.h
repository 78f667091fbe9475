// What the values of a node's properties mean on a board.
#pragma once

#include "game/opening_rule.h"
#include "game/records/tree.h"

namespace tengen {

// Tengen's own properties. In the root: how many stones were given, or fixed by an opening rule;
// that rule; and why the loser forfeited.
inline constexpr std::string_view kOpeningStones = "XO";
inline constexpr std::string_view kOpeningRule = "XR";
inline constexpr std::string_view kForfeitReason = "XF";
// In a node of its own: a step of an opening rule that places no stone.
inline constexpr std::string_view kOpeningChoice = "XC";

// In a node of its own: it ends a main line whose last position has variations.
inline constexpr std::string_view kEndOfGame = "XE";

// In the root: the score that Pons's Connect Four tests give the last position.
inline constexpr std::string_view kExactScore = "XV";

inline RecordNode end_of_game_node() { return {.properties = {{std::string(kEndOfGame), "1"}}}; }

// Takes a step of the opening, and returns its node.
RecordNode step_node(Opening& opening, std::string_view word);

// For the formats that count columns from the left and rows from the top, both from 0.
Point point_from_top(int x, int y, const Rules& rules);
inline int row_from_top(Point point, const Rules& rules) { return rules.height - 1 - point.y(); }

// "B" or "W".
std::string color_letter(Color color);
// Such as "hh".
std::string sgf_point(Point point, const Rules& rules);
// A move's value, in any dialect. Connect6 may have two.
std::vector<Point> parse_sgf_points(std::string_view value, const Rules& rules);
// A point, or a rectangle such as "aa:cc".
PointSet parse_sgf_area(std::string_view value, const Rules& rules);

Result parse_result(std::string_view value);
// Such as "B+Resign"; empty for an unfinished game.
std::string result_value(Result result, std::string_view reason = "");

bool is_setup(const Property& property);
bool sets_up(const RecordNode& node);
std::vector<Property> setup_of(const RecordNode& node);
// Two steps are the same if they have the same move, set-up and opening choice.
bool is_same_step(const RecordNode& one, const RecordNode& other);
// Returns the first child of `parent` that is the same step, or kNowhere.
NodeNumber find_step(const Tree& tree, NodeNumber parent, const RecordNode& step);
// Adds and takes away the node's set-up stones, and gives the turn to whom it says.
void set_up(Position& position, const RecordNode& node);
// The node's set-up and its move. Variations hold moves out of turn, after the end and on taken
// points, so such a stone is set up.
void enter(Position& position, const RecordNode& node);
// After `passer` has given up the turn. In a game with mechanics nobody can.
void give_up_turn(Position& position, Color passer);

}  // namespace tengen
