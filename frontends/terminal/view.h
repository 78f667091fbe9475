// Lays a game out on a screen of any size, and finds what is under a click.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "frontends/terminal/live_game.h"
#include "frontends/terminal/screen.h"

namespace tengen::terminal {

// The commands that have a button. After the game, review replaces resign.
inline constexpr std::array<std::string_view, 10> kButtons = {
    "undo", "redo", "hint", "save", "opponent", "rematch", "pause", "resign", "help", "quit"};

struct Prompt {
  Point cursor;
  std::string typed{};
  std::string message{};
  bool is_error = false;
};

class View {
 public:
  void draw(Screen& screen, const LiveGame& live, const Prompt& prompt);

  // Both lookups refer to the last `draw`, and return an empty value if nothing is at that cell.
  Point point_at(int column, int row) const;
  std::string_view button_at(int column, int row) const;

 private:
  // The part of the board that is shown along one axis, and the cells that a point takes.
  struct Window {
    int first = 0;
    int count = 0;
    int step = 1;

    void fit(int size, int room, int cursor);
  };
  struct Button {
    int column;
    int row;
    std::string_view name;
  };

  int draw_footer(Screen& screen, const Prompt& prompt, bool is_finished);
  void draw_board(Screen& screen, const LiveGame& live, Point cursor) const;

  // The cells by which a row of the window is moved to the right.
  int indent(int row) const { return slants_ ? (down_.count - 1 - row) * across_.step / 2 : 0; }

  // Rows count from the top here.
  Window across_;
  Window down_;
  int board_height_ = 0;
  bool slants_ = false;
  std::vector<Button> buttons_;
};

}  // namespace tengen::terminal
