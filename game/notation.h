// Points, moves and boards as text. `h8` is column h and row 8, and `i` is a column. A move is a
// point, `pass`, or a piece's two points, as in `a2a3`.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "game/position.h"

namespace tengen {

inline constexpr std::string_view kPass = "pass";

std::string to_string(Point point);
std::string move_name(Point move, const Rules& rules);
// Even without a `separator`, spaces stand around a pass and between the moves of pieces.
std::string move_names(std::span<const Point> moves, const Rules& rules,
                       std::string_view separator = " ");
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
// Reads alternatives for the next move.
PointSet parse_choices(std::string_view text, const Position& position);

// The move that a person means by clicking on `point`.
Point aimed_move(const Position& position, Point point);

// Says why a move is not legal, in words that follow its name, such as "is taken".
std::string why_illegal(const Position& position, Point point);

// Plays a move from outside the program. One that cannot be played, or a finished game, is an
// InputError that gives the move's number.
void play_checked(Position& position, Point point);
void play_checked(Position& position, Point point, int number);

// The same for a move of a list, which may leave out a forced pass before it.
void play_listed(Position& position, Point move);

// The position after a move list.
Position parse_position(std::string_view moves, const Rules& rules);

// The board with coordinates. X is Black, O is White, # is forbidden to Black, and the last turn
// or the winning row is in brackets. Where few moves are legal, * marks them. A line with the
// game's tally may follow.
std::string draw_board(const Position& position,
                       std::string_view columns = "abcdefghijklmnopqrstuv");

// Returns X, O or a dot. A piece with a label has that instead, as a capital if it is Black's.
char stone_sign(const Position& position, Point point);
// The points that the last turn has placed stones on, or moved a piece between.
PointSet last_turn_points(const Position& position);
// The points that a board marks as legal moves. Most games mark none, since nearly all are.
PointSet marked_moves(const Position& position);
// A sentence such as "Black 12, White 9.", or nothing in a game that counts nothing.
std::string tally_of(const Position& position);
// Black's lead in a finished game that its score has decided.
std::optional<float> winning_margin(const Position& position);

// A sentence such as "White to move." or "Black wins."
std::string describe_state(const Position& position);

}  // namespace tengen
