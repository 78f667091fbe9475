// The terminal as a grid of styled text, with keys and clicks. Only screen.cpp sees ncurses.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace tengen::terminal {

enum class TextStyle : std::uint8_t { Plain, Strong, Faint, Button, Alert };
// A point of the board has a piece and a background.
enum class Piece : std::uint8_t { Grid, Black, White, Warning };
enum class Background : std::uint8_t { Wood, Last, Winning, Hint, Cursor, Felt };

struct Input {
  enum class Kind : std::uint8_t { None, Text, Enter, Erase, Cancel, Arrow, Click, Leave };
  Kind kind = Kind::None;
  // One byte of the typed text.
  char text = 0;
  // A click's place or an arrow's step; rows count downwards.
  int column = 0;
  int row = 0;
};

// Whether standard input is a terminal.
bool input_is_typed();
// Whether the standard input, which must be unbuffered, has data or ends within this time.
bool input_comes_within(int milliseconds);

class Screen {
 public:
  // Returns null unless standard input and output are a terminal with cursor addressing.
  static std::unique_ptr<Screen> open();
  // Leaves the terminal as it was found.
  virtual ~Screen() = default;

  virtual int columns() const = 0;
  virtual int rows() const = 0;
  // Whether it has UTF-8 and 256 colours.
  virtual bool is_rich() const = 0;

  virtual void clear() = 0;
  // What does not fit is cut off.
  virtual void write(int column, int row, std::string_view text, TextStyle style) = 0;
  virtual void write(int column, int row, std::string_view text, Piece piece,
                     Background background) = 0;
  // Shows what was written, with the cursor after the last text, and waits a moment for input.
  virtual Input show_and_read() = 0;
};

}  // namespace tengen::terminal
