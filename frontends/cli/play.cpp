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

// How long to wait for more commands from a script that keeps its pipe open after the game.
constexpr int kPipeTimeoutMilliseconds = 1000;

struct PlayOptions : RecordOptions {
  // A player, a saved game, or both in either order.
  std::vector<std::string> arguments;
  Seating seating;
  std::optional<std::string> clock;
  std::optional<std::string> save;
  bool plain = false;

  explicit PlayOptions(CommandLine& line) {
    Flags(line, *this)
        .repeated("player", arguments, "PLAYER|FILE",
                  "Your opponent is a player, or beginner, easy, medium, hard, expert or full "
                  "(default: net). A record file resumes its last game")
        .text("--black", seating.black, "PLAYER",
              "Let this player play Black, who starts; human means you")
        .text("--white", seating.white, "PLAYER", "Let this player play White")
        .time_limit("Set the time per turn of players without a limit of their own (default: 1000)")
        .text("--moves", moves, "LIST", "Start after these moves")
        .text("--clock", clock, "M+S",
              "Give each side M minutes and an increment of S seconds, as in 5+3")
        .text("--save", save, "FILE", "Write the games to this record file on exit")
        .flag("--plain", plain,
              "Use line-by-line prompts instead of the full screen, as with a pipe")
        .shared({Shared::OpeningRule, Shared::Seed, Shared::Game, Shared::Threads, Shared::Device,
                 Shared::Model})
        .parse({"medium", "--black runs/gomoku", "alphabeta,level=2 --game connect6",
                "expert --opening-rule taraguchi10 --clock 10+5", "game.sgf --save game.sgf"},
               players_help());
  }
};

bool is_record_file(const std::string& word) {
  std::error_code unreadable;
  if (!std::filesystem::is_regular_file(word, unreadable) || is_program(word) ||
      word.ends_with(".safetensors"))
    return false;
  // A net's file may have any name.
  try {
    load_net(word, UserNets::Accepted);
  } catch (const InputError&) {
    return true;
  }
  return false;
}

// Decides which of the positional arguments is the saved game, and which the opponent.
void assign_arguments(PlayOptions& options) {
  for (const std::string& word : options.arguments) {
    const bool is_file = is_record_file(word);
    std::optional<std::string>& place = is_file ? options.file : options.seating.opponent;
    if (place) {
      // Either word may be something else, such as a game's name, which has a better message.
      if (!is_file) {
        for (const std::string& player : {*place, word}) parse_player_or_difficulty(player, {});
      }
      throw InputError("give at most one saved game and one player, but not {} and {}",
                       quote(*place), quote(word));
    }
    place = word;
  }
  if (options.seating.opponent && options.seating.black && options.seating.white)
    throw InputError("give at most two of PLAYER, --black and --white");
  if (options.file.has_value() + options.moves.has_value() + options.opening_rule.has_value() > 1)
    throw InputError("give at most one of a saved game, --moves and --opening-rule");
}

// A seat with the time control of --clock, if that is given.
Seat timed_seat(const PlayOptions& options) {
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

std::unique_ptr<LiveGame> start_game(const PlayOptions& options, std::optional<Record> saved) {
  const auto [rules, players] = saved ? players_to_resume(options.seating, *saved)
                                      : players_for_new_game(options.seating, options);
  std::array<Seat, 2> seats = {timed_seat(options), timed_seat(options)};
  std::array<bool, 2> has_new_clock{};
  for (const Color color : kColors) {
    const PlayerSpec& player = players[index_of(color)];
    Seat& seat = seats[index_of(color)];
    if (player.clock) seat = {.time = player.clock->total, .increment = player.clock->increment};
    if (player.options.contains("name")) seat.name = player.label();
    if (!saved) continue;
    has_new_clock[index_of(color)] =
        options.clock || (player.clock && player.text != saved->fact('P' + color_letter(color)));
  }
  Session session = saved ? Session::resume(std::move(*saved), seats, has_new_clock)
                          : Session::game(Record(parse_position(options.moves.value_or(""), rules)),
                                          seats, chosen_opening_rule(options, rules));
  const auto is_timed = [](const Seat& seat) { return seat.time > 0; };
  const PlayerContext context = sole_player_context(
      options, std::ranges::all_of(session.state().seats, is_timed) ? kMaxMilliseconds
                                                                    : kOpponentMilliseconds);
  Entrants entrants;
  for (const Color color : kColors) {
    if (const PlayerSpec& player = players[index_of(color)]; player.kind != PlayerSpec::Kind::Human)
      entrants[session.seat_of(color)] = make_entrant(player, rules, context);
  }
  return std::make_unique<LiveGame>(std::move(session), entrants, context,
                                    options.seed.value_or(std::random_device()()));
}

bool expects_more(const LiveGame& live) {
  const auto& seats = live.session().state().seats;
  if (!terminal::input_is_typed()) return terminal::input_comes_within(kPipeTimeoutMilliseconds);
  if (std::ranges::none_of(seats, &Seat::is_person)) return false;
  std::cout << "Type review, save FILE or quit. > " << std::flush;
  return true;
}

}  // namespace

int run_play(CommandLine& line) {
  PlayOptions options(line);
  assign_arguments(options);
  // The file's last game is resumed, and the others are kept for --save.
  std::vector<Record> finished;
  std::optional<Record> saved;
  if (options.file) {
    for_each_input(options, {}, [&](const Record& game) {
      if (saved && options.save) finished.push_back(std::move(*saved));
      saved = game;
    });
  }
  const std::unique_ptr<LiveGame> live = start_game(options, saved);
  const auto collect = [&](const std::string& file) {
    RecordWriter writer(file);
    for (const Record& game : finished) writer.add(game);
    for (const Record& game : live->earlier_games()) writer.add(game);
    writer.add(live->session().record());
    return writer;
  };
  // A game that the format cannot hold is refused now, before any move could be lost.
  if (options.save) collect(*options.save);
  std::string written;
  const auto save = [&] {
    if (!options.save) return;
    const std::string game = write_sgf(live->session().record());
    if (std::exchange(written, game) != game) collect(*options.save).write(notify);
  };
  std::unique_ptr<terminal::Screen> screen = options.plain ? nullptr : terminal::Screen::open();
  if (!screen) {
    std::setvbuf(stdin, nullptr, _IONBF, 0);
    // Save before each prompt after the game, since Ctrl-C there ends the program.
    play_dialogue(*live, std::cin, std::cout, [&] {
      save();
      return expects_more(*live);
    });
    save();
    return 0;
  }
  const std::stop_token stop = options.host.stop_token();
  terminal::play_full_screen(*screen, *live, stop);
  screen.reset();
  // Printing the games keeps them in the terminal's scrollback.
  for (const Record& game : live->earlier_games())
    std::cout << "An earlier game. " << moves_text(game, game.main_line().back());
  const Session& session = live->session();
  std::cout << draw_board(session.position()) << printable(session.describe()) << '\n'
            << moves_text(session.record(), session.state().node);
  save();
  return stop.stop_requested() ? kInterruptedStatus : 0;
}

}  // namespace tengen
