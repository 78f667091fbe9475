// Lays a game out on a screen of any size, and finds what is under a click.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "frontends/terminal/live_game.h"
#include "frontends/terminal/screen.h"

namespace tengen::terminal {

// The commands that have a button. After the game, review replaces resign. Only a game in which a
// pass is a move has that button.
inline constexpr std::array<std::string_view, 11> kButtons = {
    "pass",    "undo",  "redo",   "hint", "save", "opponent",
    "rematch", "pause", "resign", "help", "quit"};

struct Prompt {
  Point cursor;
  std::string typed{};
  std::string message{};
  bool is_error = false;
  // The piece that has been chosen to move.
  Point lifted{};
};

// The other points to which the piece on `from` may move.
PointSet destinations(const Position& position, Point from);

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

  int draw_footer(Screen& screen, const Prompt& prompt, const Session& session);
  void draw_board(Screen& screen, const LiveGame& live, const Prompt& prompt) const;

  // The cells by which a row of the window is moved to the right.
  int indent(int row) const { return slants_ ? (down_.count - 1 - row) * across_.step / 2 : 0; }

  // Converts a row from the top to a point's y, or back.
  int flipped(int row) const { return rows_from_top_ ? row : board_height_ - 1 - row; }

  // Rows count from the top here.
  Window across_;
  Window down_;
  int board_height_ = 0;
  bool rows_from_top_ = false;
  bool slants_ = false;
  std::vector<Button> buttons_;
};

}  // namespace tengen::terminal
