// Connect Four: a stone falls to the lowest empty point of its column, and four or more in a row
// win.
#include "game/games/games.h"

namespace tengen {

NamedGame games::connect4() {
  return {.name = "connect4",
          .title = "Connect Four",
          .summary = "Stones fall to the bottom of their column, and four in a row wins.",
          .rules = {.width = 7, .height = 6, .row_length = 4, .stones_fall = true},
          .look = Look::Holes,
          .preset = "connect4"};
}

}  // namespace tengen
