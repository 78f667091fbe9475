// The one value that tells all the games apart, and the names that users call them by.
#pragma once

#include <string>
#include <string_view>

#include "game/point.h"

namespace tengen {

enum class Overlines : std::uint8_t {
  Win,      // a longer row wins too
  Ignored,  // a longer row does nothing
  Renju,    // it wins for White; Black may not make one, nor a double four or a double three
};

struct Rules {
  int width = 15;
  int height = 15;
  int row_length = 5;
  // The first turn of a game is always one stone.
  int stones_per_turn = 1;
  Overlines overlines = Overlines::Win;

  int area() const { return width * height; }
  bool contains(int x, int y) const { return x >= 0 && x < width && y >= 0 && y < height; }
  Point centre() const { return {width / 2, height / 2}; }
  // A point's place in a dense array of area() entries.
  int cell(Point point) const { return point.y() * width + point.x(); }

  bool has_forbidden_points(Color color) const {
    return overlines == Overlines::Renju && color == Color::Black;
  }
  bool needs_exact_row(Color color) const {
    return overlines == Overlines::Ignored || has_forbidden_points(color);
  }
  // Whether the two differ in nothing but the board's size.
  bool same_game(const Rules& other) const {
    return row_length == other.row_length && stones_per_turn == other.stones_per_turn &&
           overlines == other.overlines;
  }
  bool operator==(const Rules&) const = default;
};

// Reads `gomoku`, `renju:20`, `connect6:15x12`, `mnk:6x5x4` and the like.
Rules parse_rules(std::string_view text);

// The shortest name that parse_rules turns back into `rules`.
std::string to_string(const Rules& rules);

// `rules` on another board. A size that cannot be played is an InputError.
Rules resized(Rules rules, int width, int height);

}  // namespace tengen
