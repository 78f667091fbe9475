// Connect6 (Wu and Huang, 2005).
#include "game/games/games.h"

namespace tengen {

NamedGame games::connect6() {
  return {.name = "connect6",
          .title = "Connect6",
          .summary = "Two stones a turn after the first, and six in a row wins.",
          .rules = {.width = 19, .height = 19, .row_length = 6, .stones_per_turn = 2},
          .preset = "connect6",
          .sgf_number = 511};
}

}  // namespace tengen
