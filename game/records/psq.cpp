#include "game/records/psq.h"

#include <algorithm>

#include "game/games/games.h"
#include "game/notation.h"
#include "game/records/texts.h"
#include "support/text.h"

namespace tengen {
namespace {

constexpr std::size_t kMostLines = 10'000;
constexpr int kRecSide = 20;

// Such as "Piskvorky 15x15, 11:11, 0". Returns whether the second player's slot had Black.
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

struct TimedMove {
  int column;
  int row;
  int milliseconds;
};

// Two or three numbers: column, row and perhaps the time.
std::optional<TimedMove> parse_move(std::string_view line, int origin = 1) {
  std::string plain = with_plain_signs(line);
  // Spreadsheets put some cells in quotes.
  std::ranges::replace(plain, '"', ' ');
  const std::vector<std::string_view> fields = split(plain, " \t,;");
  const auto is_number = [](std::string_view field) {
    return to_number<std::int64_t>(field).has_value();
  };
  if (fields.size() < 2 || fields.size() > 3 || !std::ranges::all_of(fields, is_number))
    return std::nullopt;
  const auto from_zero = [&](std::string_view field) {
    return std::max(to_number<int>(field).value_or(-1), -1) - origin;
  };
  return TimedMove{from_zero(fields[0]), from_zero(fields[1]),
                   fields.size() == 3 ? to_number<int>(fields[2]).value_or(0) : 0};
}

// An opening's stones take no time, but for a moment before the first. Without times there is no
// telling.
int count_opening(std::span<const TimedMove> moves) {
  constexpr int kMoment = 100;
  constexpr int kNoTime = 2;
  if (moves.empty() || moves.front().milliseconds > kMoment) return 0;
  int count = 1;
  while (count < std::ssize(moves) && moves[count].milliseconds <= kNoTime) ++count;
  return count > 1 && count < std::ssize(moves) ? count : 0;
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

// Three fields, of which the first or the last is a number.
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

// A name on one line, which cannot be taken for a move or a status.
std::string name_line(std::string name) {
  std::ranges::replace_if(name, [](unsigned char letter) { return letter < ' '; }, ' ');
  if (trim(name).empty() || parse_move(name) || to_number<int>(name.substr(0, name.find(','))))
    name.insert(0, "_");
  return name + (is_like_a_move(name) ? "_\r\n" : "\r\n");
}

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  for_each_line(text, [&](int, std::string_view line) {
    if (lines.size() == kMostLines)
      throw InputError("it has more than the limit of {} lines", kMostLines);
    lines.push_back(line);
  });
  return lines;
}

// Takes them off the front of `lines`.
std::vector<TimedMove> take_moves(std::span<const std::string_view>& lines, int origin) {
  std::vector<TimedMove> moves;
  for (; !lines.empty(); lines = lines.subspan(1)) {
    const auto move = parse_move(lines.front(), origin);
    if (!move) break;
    moves.push_back(*move);
  }
  return moves;
}

Point point_of(std::span<const TimedMove> moves, int index, const Rules& rules) {
  return at_place(fmt::format("move {}", index + 1),
                  [&] { return point_from_top(moves[index].column, moves[index].row, rules); });
}

// Plays up to the first row that wins, and returns whether that was all.
bool play_to_the_end(Record& record, std::span<const TimedMove> moves) {
  while (record.move_count < std::ssize(moves)) {
    if (record.position.is_over() && !record.position.ended_by_foul()) return false;
    record.play(point_of(moves, record.move_count, record.rules()));
  }
  return true;
}

// Tengen's games end at the first five, so the later moves become a variation.
void add_continuation(Record& record, std::span<const TimedMove> moves) {
  const int length = record.move_count;
  NodeNumber node = record.main_line().back();
  PointSet taken = record.position.board().occupied();
  record.append({.properties = {{std::string(kEndOfGame), "1"}}});
  for (int index = length; index < std::ssize(moves); ++index) {
    const Point stone = point_of(moves, index, record.rules());
    if (taken.contains(stone))
      throw InputError("move {} ({}) is on a point that is taken", index + 1, to_string(stone));
    taken.insert(stone);
    node = record.tree.add(node, {kColors[index % 2], stone});
  }
  record.assumptions.push_back(fmt::format(
      "It goes on after a five, so it is taken for a continuous game. The main line ends with that "
      "five, at move {}, and a variation goes on to move {}.",
      length, moves.size()));
}

// No field states the rule, or that a game is continuous. A referee's games never are.
Record game_of_moves(std::span<const TimedMove> moves, StatedGame stated, const GameChoice& choice,
                     bool is_refereed) {
  Record record = start_record(stated, choice);
  if (play_to_the_end(record, moves)) return record;
  if (record.rules_assumed && !stated.rules && record.rules().same_game({})) {
    // Under these, that row may have been no win.
    for (const std::string_view game : {"standard", "caro6", "caro"}) {
      stated.rules = parse_rules(game);
      if (Record other = start_record(stated, choice); play_to_the_end(other, moves)) return other;
    }
  }
  if (!is_refereed && record.rules().is_free() && record.rules().stones_per_turn == 1) {
    add_continuation(record, moves);
    return record;
  }
  // This refuses any but a Connect6 turn's spare stone.
  while (record.move_count < std::ssize(moves))
    record.play(point_of(moves, record.move_count, record.rules()));
  return record;
}

void add_facts(Record& record, std::span<const std::string> names, bool is_swapped,
               std::span<const TimedMove> moves, const GameChoice& choice) {
  record.root().set("PB", names[is_swapped ? 1 : 0]);
  record.root().set("PW", names[is_swapped ? 0 : 1]);
  make_utf8(record, "", choice);
  record.set_opening_stones(count_opening(moves));
}

// Gomotur names a file by two players' numbers and the game's, and in even games the second starts.
bool is_even_gomotur_game(std::string_view file_stem) {
  const auto is_number = [](std::string_view digits) {
    return digits.find_first_not_of("0123456789") == std::string_view::npos;
  };
  return file_stem.size() == 10 && is_number(file_stem.substr(0, 4)) &&
         is_number(file_stem.substr(8)) && (file_stem.back() - '0') % 2 == 0;
}

}  // namespace

bool is_like_rec(std::string_view text) {
  constexpr std::size_t kEnough = 2048;
  const std::vector<std::string_view> lines = lines_of(text.substr(0, kEnough));
  if (lines.size() < 3 || parse_move(lines[0]) || parse_move(lines[1])) return false;
  return parse_move(lines[2]) && split(lines[2], " \t,;").size() == 3;
}

Record read_rec(std::string_view text, std::string_view file_stem, const GameChoice& choice) {
  const std::vector<std::string_view> lines = lines_of(text);
  std::span<const std::string_view> rest = lines;
  std::vector<std::string> names;
  for (; names.size() < 2 && !rest.empty() && !parse_move(rest.front()); rest = rest.subspan(1))
    names.emplace_back(rest.front());
  names.resize(2);
  const std::vector<TimedMove> moves = take_moves(rest, 0);
  // Piskvork ends the file with a status.
  if (!rest.empty() && (moves.empty() || rest.size() > 1 || !to_number<int>(rest.front()))) {
    throw InputError("move {}: {} is not 'column,row,milliseconds'", moves.size() + 1,
                     quote(rest.front()));
  }
  if (moves.empty()) throw InputError("it has no moves after the two players' names");
  StatedGame stated{.is_hint = true};
  if (!choice.has_size) stated.size = {kRecSide, kRecSide};
  Record record = game_of_moves(moves, stated, choice, false);
  add_facts(record, names, is_even_gomotur_game(file_stem), moves, choice);
  return record;
}

Record read_psq(std::string_view text, std::string_view file_stem, const GameChoice& choice) {
  const std::vector<std::string_view> lines = lines_of(text);
  StatedGame stated{.is_hint = true};
  const bool slots_swapped = read_header(lines.empty() ? "" : lines.front(), stated);
  std::span<const std::string_view> rest = std::span(lines).subspan(1);
  const std::vector<TimedMove> moves = take_moves(rest, 1);
  const auto [names, winner] = read_trailer(rest, moves.size(), stated);

  Record record = game_of_moves(moves, stated, choice, winner.has_value());
  add_facts(record, names, slots_swapped, moves, choice);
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
