// The games that have a name. Each is one file of this folder, and one entry of `named_games`.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "game/rules.h"

namespace tengen {

// How a board is drawn.
enum class Look : std::uint8_t {
  Lines,
  Cells,     // with crosses and noughts
  Holes,     // an upright frame
  Hexagons,  // each row half a point to the right of the one below
  Discs,     // on green squares
  Squares,   // light and dark, as in chess
};

struct NamedGame {
  // The name is in lower case, as in --game.
  std::string_view name;
  std::string_view title;
  // The rule, in a sentence or two.
  std::string_view summary;
  // The rules on the game's usual board.
  Rules rules;
  // The game's number in the Gomocup protocol's `INFO rule`.
  std::optional<int> protocol_rule{};
  Look look = Look::Lines;
  // Whether the name stands for that board alone.
  bool has_one_size = false;
  // What `train` starts from when no config is named.
  std::string_view preset = "gomoku";
  // The game's number in SGF's GM property.
  int sgf_number = 4;
};

namespace games {

NamedGame gomoku();
NamedGame standard();
NamedGame tictactoe();
// The m,n,k-games cover any other board and row length.
NamedGame mnk();
NamedGame renju();
NamedGame connect6();
NamedGame caro();
NamedGame caro6();
NamedGame connect4();
NamedGame othello();
NamedGame go();

}  // namespace games

// The plugins that are loaded come first, and `mnk` last.
std::vector<NamedGame> named_games();

NamedGame game_of(const Rules& rules);

inline bool is_go(const Rules& rules) { return rules.same_game(games::go().rules); }
inline bool is_othello(const Rules& rules) { return rules.same_game(games::othello().rules); }

}  // namespace tengen
