// Points, move lists and boards as text. `h8` is column h, row 8 from the bottom; `i` is a column.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "game/position.h"

namespace tengen {

std::string to_string(Point point);
std::string to_string(std::span<const Point> points, std::string_view separator = "");
// "Black" or "White".
std::string_view to_string(Color color);

// The length of a "12." or "12)" at the start of `text`, or 0 if there is none.
std::size_t move_number_length(std::string_view text);

// Reads points in either case, with or without spaces, commas, semicolons, dashes, underscores or
// move numbers between them.
std::vector<Point> parse_points(std::string_view text, const Rules& rules);

// Reads a sequence of moves from `start`, without checking that they are legal. Where stones fall,
// a digit that is not part of a point is a column.
std::vector<Point> parse_moves(std::string_view text, const Position& start);
// This form appends to `moves`, which after an error shows how far it got.
void parse_moves(std::string_view text, const Position& start, std::vector<Point>& moves);
// Reads alternatives for the next stone.
PointSet parse_choices(std::string_view text, const Position& position);

// The move that a person means by clicking on `point`.
Point aimed_move(const Position& position, Point point);

// Says why a point is not a legal move, such as "is taken".
std::string why_illegal(const Position& position, Point point);

// Plays a move from outside the program. One that cannot be played, or a finished game, is an
// InputError that gives the move's number.
void play_checked(Position& position, Point point);
void play_checked(Position& position, Point point, int number);

// The position after a move list.
Position parse_position(std::string_view moves, const Rules& rules);

// The board with coordinates. X is Black, O is White, # is forbidden to Black, and the last turn
// or the winning row is in brackets.
std::string draw_board(const Position& position);

// A sentence such as "White to move." or "Black wins."
std::string describe_state(const Position& position);

}  // namespace tengen
