// Gomoku and the other games whose only rule is that a row wins.
#include "game/games/games.h"

namespace tengen {

NamedGame games::gomoku() { return {"gomoku", "Gomoku", "Five or more in a row wins.", {}, 0}; }

NamedGame games::standard() {
  return {"standard",
          "Standard Gomoku",
          "Exactly five in a row wins; six do nothing.",
          {.overlines = Overlines::Ignored},
          1};
}

NamedGame games::tictactoe() {
  return {.name = "tictactoe",
          .title = "Tic-tac-toe",
          .summary = "Three in a row wins.",
          .rules = {.width = 3, .height = 3, .row_length = 3},
          .look = Look::Cells,
          .has_one_size = true};
}

NamedGame games::mnk() {
  return {"mnk",
          "m,n,k",
          "You choose the board and the length of a row.",
          {.width = 7, .height = 7, .row_length = 4}};
}

}  // namespace tengen
