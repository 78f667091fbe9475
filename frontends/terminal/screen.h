// The terminal as a grid of styled text, with keys and clicks. Only screen.cpp sees ncurses.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace tengen::terminal {

enum class Ink : std::uint8_t { Plain, Strong, Faint, Button, Alert };
// For the board.
enum class Piece : std::uint8_t { Grid, Black, White, Warning };
enum class Ground : std::uint8_t { Wood, Last, Winning, Hint, Cursor };

struct Input {
  enum class Kind : std::uint8_t { None, Text, Enter, Erase, Cancel, Arrow, Click, Leave };
  Kind kind = Kind::None;
  // One byte.
  char text = 0;
  // A click's place or an arrow's step; rows count downwards.
  int column = 0;
  int row = 0;
};

// Whether somebody types the standard input.
bool input_is_typed();
// Whether the standard input, which must be unbuffered, has more or ends within so long.
bool input_comes_within(int milliseconds);

class Screen {
 public:
  // Nothing unless standard input and output are a terminal that can do this.
  static std::unique_ptr<Screen> open();
  // Leaves the terminal as it was found.
  virtual ~Screen() = default;

  virtual int columns() const = 0;
  virtual int rows() const = 0;
  // Whether it has UTF-8 and 256 colours.
  virtual bool is_rich() const = 0;

  virtual void clear() = 0;
  // What does not fit is cut off.
  virtual void write(int column, int row, std::string_view text, Ink ink) = 0;
  virtual void write(int column, int row, std::string_view text, Piece piece, Ground ground) = 0;
  // Shows what was written, with the caret after the last of it, and waits a moment for input.
  virtual Input show_and_read() = 0;
};

}  // namespace tengen::terminal
