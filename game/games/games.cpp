#include "game/games/games.h"

#include "game/plugin/plugin.h"

namespace tengen {

std::vector<NamedGame> named_games() {
  std::vector<NamedGame> all = loaded_plugins();
  all.insert(all.end(), {games::gomoku(), games::standard(), games::renju(), games::caro(),
                         games::caro6(), games::connect6(), games::connect4(), games::othello(),
                         games::go(), games::tictactoe(), games::mnk()});
  return all;
}

NamedGame game_of(const Rules& rules) {
  for (const NamedGame& game : named_games()) {
    if (game.has_one_size ? game.rules == rules : game.rules.same_game(rules)) return game;
  }
  return games::mnk();
}

}  // namespace tengen
