#include <iostream>
#include <random>

#include "cli/commands.h"
#include "cli/common.h"
#include "game/notation.h"
#include "play/dialogue.h"
#include "support/error.h"

namespace tengen {
namespace {

constexpr double kDefaultMilliseconds = 1000;

// A colour that no flag names goes to the person, unless the person has the other one.
std::array<PlayerSpec, 2> choose_players(const Options& options) {
  if (options.player && options.black && options.white) {
    throw InputError("give at most two of PLAYER, --black and --white");
  }
  const auto facing = [&](const PlayerSpec& other) {
    return parse_player(
        options.player.value_or(other.kind == PlayerSpec::Kind::Human ? "net" : "human"));
  };
  if (options.white && !options.black) {
    const PlayerSpec white = parse_player(*options.white);
    return {facing(white), white};
  }
  const PlayerSpec black = parse_player(options.black.value_or("human"));
  return {black, options.white ? parse_player(*options.white) : facing(black)};
}

}  // namespace

int run_play(const Options& options) {
  const std::array<PlayerSpec, 2> players = choose_players(options);
  const Rules rules = choose_rules(options, players);
  Seats seats;
  for (int side = 0; side < 2; ++side) {
    if (players[side].kind == PlayerSpec::Kind::Human) continue;
    seats[side] = make_entrant(players[side], rules, equipment(options, kDefaultMilliseconds));
  }
  play_dialogue(parse_position(options.moves.value_or(""), rules), seats,
                options.seed.value_or(std::random_device()()), std::cin, std::cout);
  return 0;
}

}  // namespace tengen
