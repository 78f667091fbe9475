#include <algorithm>
#include <cstdio>
#include <iostream>
#include <random>
#include <utility>

#include "arena/players/advice.h"
#include "arena/players/difficulty.h"
#include "frontends/cli/commands.h"
#include "frontends/cli/common.h"
#include "frontends/cli/record_input.h"
#include "frontends/cli/seating.h"
#include "frontends/terminal/commands.h"
#include "frontends/terminal/dialogue.h"
#include "frontends/terminal/full_screen.h"
#include "game/notation.h"
#include "game/records/record_writer.h"
#include "game/records/sgf.h"
#include "support/platform/signals.h"
#include "support/text.h"

namespace tengen {
namespace {

constexpr double kOpponentMilliseconds = 1000;

// A script that holds its pipe open after the game is not kept waiting for longer.
constexpr int kPipePatienceMilliseconds = 1000;

bool is_record_file(const std::string& word) {
  std::error_code unreadable;
  if (!std::filesystem::is_regular_file(word, unreadable) || is_program(word) ||
      word.ends_with(".safetensors"))
    return false;
  // A net's file may have any name.
  try {
    load_net(word);
  } catch (const InputError&) {
    return true;
  }
  return false;
}

// Tells which of the command's words is the file, and which the player.
Options sort_out_words(Options options) {
  for (const std::string& word : options.players) {
    std::optional<std::string>& place = is_record_file(word) ? options.file : options.player;
    if (place) {
      // Either may be something else, such as a game, which has a message of its own.
      if (&place == &options.player) {
        for (const std::string& player : {*place, word}) parse_player(player_named(player, {}));
      }
      throw InputError("give at most one saved game and one player, but not {} and {}",
                       quote(*place), quote(word));
    }
    place = word;
  }
  if (options.file && (options.moves || options.opening_rule))
    throw InputError("a saved game takes neither --moves nor --opening-rule");
  return options;
}

// From --clock.
Seat timed_seat(const Options& options) {
  Seat seat;
  if (!options.clock) return seat;
  at_place("--clock", [&] {
    const std::string_view text = *options.clock;
    const std::size_t plus = text.find('+');
    seat.time = 60'000 * parse_number(text.substr(0, plus), 0.01, 10'000.0, "minutes");
    if (plus != std::string_view::npos)
      seat.increment = 1000 * parse_number(text.substr(plus + 1), 0.0, 10'000.0, "seconds");
  });
  return seat;
}

// A person plays on under it. Where an engine takes over, a comment keeps it.
void keep_recorded_name(Record& game, Color color, const PlayerSpec& player, Seat& seat) {
  const std::string name = game.fact('P' + color_letter(color));
  if (name.empty() || name == player.label()) return;
  if (player.kind == PlayerSpec::Kind::Human && seat.name.empty() &&
      !names_a_player(name, game.rules())) {
    seat.name = name;
  } else {
    game.root().add_comment(
        fmt::format("{} was {} up to move {}.", to_string(color), name, game.move_count));
  }
}

std::unique_ptr<Table> set_table(const Options& options, std::optional<Record> saved) {
  const PlayerNames names = saved ? players_to_resume(options, *saved) : choose_players(options);
  // A difficulty implies no game, but the player behind it depends on the game.
  const auto players_for = [&](const Rules& rules) {
    return std::array{parse_player(player_named(names[0], rules)),
                      parse_player(player_named(names[1], rules))};
  };
  const Rules rules = saved ? saved->rules() : choose_rules(options, players_for({}));
  std::array<PlayerSpec, 2> players = players_for(rules);
  std::array<Seat, 2> seats = {timed_seat(options), timed_seat(options)};
  std::array<bool, 2> has_new_clock{};
  for (const Color color : kColors) {
    PlayerSpec& player = players[index_of(color)];
    Seat& seat = seats[index_of(color)];
    player.text = names[index_of(color)];
    if (player.clock) seat = {.time = player.clock->total, .increment = player.clock->increment};
    if (player.options.contains("name")) seat.name = player.label();
    if (!saved) continue;
    has_new_clock[index_of(color)] =
        options.clock || (player.clock && player.text != saved->fact('P' + color_letter(color)));
    keep_recorded_name(*saved, color, player, seat);
  }
  Session session = saved ? Session::resume(std::move(*saved), seats, has_new_clock)
                          : Session::game(Record(parse_position(options.moves.value_or(""), rules)),
                                          seats, chosen_opening_rule(options, rules));
  const auto is_timed = [](const Seat& seat) { return seat.time > 0; };
  const PlayerContext tools = sole_player_context(
      options, std::ranges::all_of(session.state().seats, is_timed) ? kMaxMilliseconds
                                                                    : kOpponentMilliseconds);
  Entrants entrants;
  for (const Color color : kColors) {
    if (const PlayerSpec& player = players[index_of(color)]; player.kind != PlayerSpec::Kind::Human)
      entrants[session.seat_of(color)] = make_entrant(player, rules, tools);
  }
  return std::make_unique<Table>(std::move(session), entrants, tools,
                                 options.seed.value_or(std::random_device()()));
}

bool expects_more(const Table& table) {
  const auto& seats = table.session().state().seats;
  if (!terminal::input_is_typed()) return terminal::input_comes_within(kPipePatienceMilliseconds);
  if (std::ranges::none_of(seats, &Seat::is_person)) return false;
  std::cout << "Type review, save FILE or quit. > " << std::flush;
  return true;
}

}  // namespace

int run_play(const Options& given) {
  const Options options = sort_out_words(given);
  // Of a file's games the last is resumed, and the others are kept for --save.
  std::vector<Record> finished;
  std::optional<Record> saved;
  if (options.file) {
    for_each_input(options, {}, [&](const Record& game) {
      if (saved && options.save) finished.push_back(std::move(*saved));
      saved = game;
    });
  }
  const std::unique_ptr<Table> table = set_table(options, saved);
  const auto collect = [&](const std::string& file) {
    RecordWriter writer(file);
    for (const Record& game : finished) writer.add(game);
    for (const Record& game : table->earlier_games()) writer.add(game);
    writer.add(table->session().record());
    return writer;
  };
  // What the format cannot hold is refused now, before any game is at stake.
  if (options.save) collect(*options.save);
  std::string written;
  const auto save = [&] {
    const std::string game = write_sgf(table->session().record());
    if (options.save && std::exchange(written, game) != game) collect(*options.save).write(notify);
  };
  std::unique_ptr<terminal::Screen> screen = options.plain ? nullptr : terminal::Screen::open();
  if (!screen) {
    std::setvbuf(stdin, nullptr, _IONBF, 0);
    // Each time, since Ctrl-C would end the program here.
    play_dialogue(*table, std::cin, std::cout, [&] {
      save();
      return expects_more(*table);
    });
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
