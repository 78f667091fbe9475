// Caro, as Gomocup plays it: a five whose two ends both touch the opponent's stones does not win.
// The board's edge does not block.
#include "game/games/games.h"

namespace tengen {

NamedGame games::caro() {
  return {.name = "caro",
          .title = "Caro",
          .summary = "Exactly five in a row wins, unless stones block both its ends.",
          .rules = {.overlines = Overlines::Ignored, .ends_block = true},
          .protocol_rule = 9,
          .preset = "caro"};
}

NamedGame games::caro6() {
  return {.name = "caro6",
          .title = "Caro with overlines",
          .summary = "Five in a row wins unless stones block both its ends; six always do.",
          .rules = {.ends_block = true},
          .protocol_rule = 8,
          .preset = "caro6"};
}

}  // namespace tengen
