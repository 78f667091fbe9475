#include <iostream>
#include <random>

#include "cli/commands.h"
#include "cli/common.h"
#include "game/notation.h"
#include "game/records/record_writer.h"
#include "model/shipped_nets.h"
#include "play/commands.h"
#include "play/dialogue.h"
#include "play/difficulty.h"
#include "play/terminal/full_screen.h"
#include "support/platform/signals.h"
#include "support/text.h"

namespace tengen {
namespace {

constexpr double kOpponentMilliseconds = 1000;

bool is_human(std::string_view player) {
  return lower_case(trim(player.substr(0, player.find(',')))) == "human";
}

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

// From --clock.
Seat timed_seat(const Options& options) {
  Seat seat;
  if (!options.clock) return seat;
  at_place("--clock", [&] {
    const std::string_view text = *options.clock;
    const std::size_t plus = text.find('+');
    seat.time = 60'000 * parse_number(text.substr(0, plus), 0.01, 10'000.0);
    if (plus != std::string_view::npos)
      seat.increment = 1000 * parse_number(text.substr(plus + 1), 0.0, 10'000.0);
  });
  return seat;
}

std::unique_ptr<Table> set_table(const Options& options) {
  const std::array<std::string, 2> names = choose_players(options);
  // A difficulty implies no game, but the player behind it depends on the game.
  const auto players_for = [&](const Rules& rules) {
    return std::array{parse_player(player_named(names[0], rules)),
                      parse_player(player_named(names[1], rules))};
  };
  const Rules rules = choose_rules(options, players_for({}));
  const Equipment tools =
      sole_equipment(options, options.clock ? kMaxMilliseconds : kOpponentMilliseconds);
  std::array<Seat, 2> seats = {timed_seat(options), timed_seat(options)};
  Entrants entrants;
  for (int seat = 0; PlayerSpec player : players_for(rules)) {
    player.text = names[seat];
    if (player.clock)
      seats[seat] = {.time = player.clock->total, .increment = player.clock->increment};
    if (player.options.contains("name")) seats[seat].name = player.label();
    if (player.kind != PlayerSpec::Kind::Human) entrants[seat] = make_entrant(player, rules, tools);
    ++seat;
  }
  return std::make_unique<Table>(
      Session::game(Record(parse_position(options.moves.value_or(""), rules)), seats,
                    chosen_opening_rule(options, rules)),
      entrants, tools, options.seed.value_or(std::random_device()()));
}

}  // namespace

int run_play(const Options& options) {
  const std::unique_ptr<Table> table = set_table(options);
  std::optional<RecordWriter> writer;
  if (options.save) writer.emplace(*options.save).check(table->position().rules());
  const auto save = [&] {
    if (!writer) return;
    for (const Record& game : table->earlier_games()) writer->add(game);
    writer->add(table->session().record());
    writer->write(notify);
  };
  std::unique_ptr<terminal::Screen> screen = options.plain ? nullptr : terminal::Screen::open();
  if (!screen) {
    play_dialogue(*table, std::cin, std::cout);
    save();
    return 0;
  }
  const std::stop_token stop = stop_on_interrupt();
  terminal::play_full_screen(*screen, *table, stop);
  screen.reset();
  // The games stay in the terminal's history.
  for (const Record& game : table->earlier_games())
    std::cout << "An earlier game. " << moves_text(game, game.main_line().back());
  const Session& session = table->session();
  std::cout << draw_board(session.position()) << printable(session.describe()) << '\n'
            << moves_text(session.record(), session.state().node);
  save();
  return stop.stop_requested() ? kInterruptedStatus : 0;
}

}  // namespace tengen
