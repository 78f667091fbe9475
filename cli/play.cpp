#include <iostream>
#include <random>

#include "cli/commands.h"
#include "cli/common.h"
#include "game/notation.h"
#include "model/shipped_nets.h"
#include "play/dialogue.h"
#include "play/difficulty.h"
#include "play/terminal/full_screen.h"
#include "support/platform/signals.h"
#include "support/text.h"

namespace tengen {
namespace {

constexpr double kOpponentMilliseconds = 1000;

bool is_human(std::string_view player) { return lower_case(trim(player)) == "human"; }

std::string usual_opponent(const Options& options) {
  return has_shipped_net(choose_rules(options, {})) ? "net" : "full";
}

// A colour that no flag names goes to the person, unless the person has the other one.
std::array<std::string, 2> choose_players(const Options& options) {
  if (options.player && options.black && options.white) {
    throw InputError("give at most two of PLAYER, --black and --white");
  }
  const auto facing = [&](const std::string& other) {
    return options.player.value_or(is_human(other) ? usual_opponent(options) : "human");
  };
  if (options.white && !options.black) return {facing(*options.white), *options.white};
  const std::string black = options.black.value_or("human");
  return {black, options.white.value_or(facing(black))};
}

// A difficulty implies no game, but the player behind it depends on the game.
std::pair<Rules, Seats> seat_players(const Options& options) {
  const std::array<std::string, 2> names = choose_players(options);
  const auto players_for = [&](const Rules& rules) {
    return std::array{parse_player(player_named(names[0], rules)),
                      parse_player(player_named(names[1], rules))};
  };
  const Rules rules = choose_rules(options, players_for({}));
  Seats seats;
  for (int side = 0; PlayerSpec player : players_for(rules)) {
    player.text = names[side];
    if (player.kind != PlayerSpec::Kind::Human)
      seats[side] = make_entrant(player, rules, sole_equipment(options, kOpponentMilliseconds));
    ++side;
  }
  return {rules, seats};
}

}  // namespace

int run_play(const Options& options) {
  const auto [rules, seats] = seat_players(options);
  const Position start = parse_position(options.moves.value_or(""), rules);
  const std::uint64_t seed = options.seed.value_or(std::random_device()());
  std::unique_ptr<terminal::Screen> screen = options.plain ? nullptr : terminal::Screen::open();
  if (!screen) {
    play_dialogue(start, seats, seed, std::cin, std::cout);
    return 0;
  }
  const std::stop_token stop = stop_on_interrupt();
  terminal::Table table(start, seats, sole_equipment(options, kOpponentMilliseconds), seed);
  terminal::play_full_screen(*screen, table, stop);
  screen.reset();
  // The game stays in the terminal's history.
  const Position& end = table.position();
  std::cout << draw_board(end) << printable(table.is_over() ? table.state() : describe_state(end))
            << '\n';
  if (end.move_count() > 0) std::cout << "Moves: " << to_string(end.moves()) << '\n';
  return stop.stop_requested() ? kInterruptedStatus : 0;
}

}  // namespace tengen
