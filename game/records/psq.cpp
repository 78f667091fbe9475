#include "game/records/psq.h"

#include <algorithm>

#include "game/games/games.h"
#include "game/records/texts.h"
#include "game/records/timed_moves.h"
#include "support/text.h"

namespace tengen {
namespace {

// Parses a line such as "Piskvorky 15x15, 11:11, 0". Returns whether the second player had Black.
bool read_header(std::string_view line, StatedGame& stated) {
  const std::string lower = lower_case(with_plain_signs(line));
  const std::vector<std::string_view> words = split(lower, " \t,;x");
  if (words.size() < 3 || words[0] != "piskvorky") {
    throw InputError("the first line is {}, not like 'Piskvorky 15x15, 11:11, 0'", quote(line));
  }
  stated.size = {parse_number(words[1], kMinSide, kMaxSide),
                 parse_number(words[2], kMinSide, kMaxSide)};
  return words.size() > 4 && words[4] == "1";
}

// Gomocup's referee numbers the engine that moved first after the opening 1, and the other 2. The
// name that it gives the file ends in the winner's colour, which is the surer sign.
Result refereed_result(int winner, std::string_view file_stem, int opening) {
  if (winner == 0) return Result::Draw;
  if (winner != 1 && winner != 2) return Result::Unfinished;
  if (std::ranges::count(file_stem, '_') >= 3 &&
      (file_stem.ends_with("_1") || file_stem.ends_with("_2"))) {
    return file_stem.back() == '1' ? Result::BlackWins : Result::WhiteWins;
  }
  return opening > 0 ? win_for(kColors[(opening + winner + 1) % 2]) : Result::Unfinished;
}

// A move has three fields, of which the first or the last is a number.
bool is_like_a_move(std::string_view line) {
  const std::vector<std::string_view> fields = split(line, ",");
  return fields.size() == 3 && (to_number<int>(fields.front()) || to_number<int>(fields.back()));
}

// A league is named after its game.
void read_league(std::string_view line, StatedGame& stated) {
  for (const NamedGame& game : named_games()) {
    if (game.protocol_rule > 0 && line.find(game.name) != std::string_view::npos)
      stated.rules = game.rules;
  }
}

// After the moves come two names, a status number, and "result,league". Any may be missing.
struct Trailer {
  std::vector<std::string> names;
  std::optional<int> winner;
};

Trailer read_trailer(std::span<const std::string_view> lines, std::size_t moves,
                     StatedGame& stated) {
  Trailer trailer;
  bool after_status = false;
  for (const std::string_view line : lines) {
    const bool numbered =
        line.find(',') != std::string_view::npos && to_number<int>(line.substr(0, line.find(',')));
    if (is_like_a_move(line) || (numbered && !after_status)) {
      throw InputError("move {}: {} is not 'column,row,milliseconds'", moves + 1,
                       quote(lines.front()));
    }
    if (numbered) {
      read_league(lower_case(line), stated);
      trailer.winner = to_number<int>(line.substr(0, line.find(',')));
    }
    after_status = after_status || to_number<int>(line);
    if (!after_status) trailer.names.emplace_back(line);
  }
  trailer.names.resize(2);
  return trailer;
}

// Returns the name as one line that cannot be mistaken for a move or a status.
std::string name_line(std::string name) {
  std::ranges::replace_if(name, [](unsigned char letter) { return letter < ' '; }, ' ');
  if (trim(name).empty() || parse_timed_move(name) ||
      to_number<int>(name.substr(0, name.find(','))))
    name.insert(0, "_");
  return name + (is_like_a_move(name) ? "_\r\n" : "\r\n");
}

}  // namespace

Record read_psq(std::string_view text, std::string_view file_stem, const GameChoice& choice) {
  const std::vector<std::string_view> lines = piskvork_lines(text);
  StatedGame stated{.is_hint = true};
  const bool slots_swapped = read_header(lines.empty() ? "" : lines.front(), stated);
  std::span<const std::string_view> rest = std::span(lines).subspan(1);
  const std::vector<TimedMove> moves = take_timed_moves(rest, 1);
  const auto [names, winner] = read_trailer(rest, moves.size(), stated);

  Record record = game_of_moves(moves, stated, choice, winner.has_value());
  add_names_and_opening(record, names, slots_swapped, moves, choice);
  if (winner && !record.position.is_over()) {
    record.root().set("RE",
                      result_value(refereed_result(*winner, file_stem, record.opening_stones())));
  }
  return record;
}

std::string write_psq(const Record& record) {
  const Rules& rules = record.position.rules();
  if (rules.stones_per_turn != 1)
    throw InputError("a .psq file cannot hold Connect6; use .sgf or .txt");
  if (rules.has_pass || rules.moves_pieces())
    throw InputError("a .psq file cannot hold {}; use .sgf or .txt", to_string(rules));
  if (record.position.has_setup()) throw InputError("a .psq file cannot hold a pass; use .sgf");
  std::string text = fmt::format("Piskvorky {}x{}, 11:11, 0\r\n", rules.width, rules.height);
  for (const Point move : record.moves())
    text += fmt::format("{},{},0\r\n", move.x() + 1, row_from_top(move, rules) + 1);
  const std::string black = record.fact("PB");
  const std::string white = record.fact("PW");
  if (!black.empty() || !white.empty())
    text += name_line(as_utf8(black)) + name_line(as_utf8(white));
  return text + "0\r\n";
}

}  // namespace tengen
