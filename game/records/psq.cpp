#include "game/records/psq.h"

#include <algorithm>

#include "game/games/games.h"
#include "support/text.h"

namespace tengen {
namespace {

constexpr std::size_t kMostLines = 10'000;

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

// Two or three numbers: column, row and perhaps the time.
std::optional<std::pair<int, int>> parse_move(std::string_view line) {
  const std::string plain = with_plain_signs(line);
  const std::vector<std::string_view> fields = split(plain, " \t,;");
  const auto is_number = [](std::string_view field) {
    return to_number<std::int64_t>(field).has_value();
  };
  if (fields.size() < 2 || fields.size() > 3 || !std::ranges::all_of(fields, is_number))
    return std::nullopt;
  const auto from_zero = [](std::string_view field) {
    return std::max(to_number<int>(field).value_or(0), 0) - 1;
  };
  return std::pair(from_zero(fields[0]), from_zero(fields[1]));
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
std::vector<std::string> read_trailer(std::span<const std::string_view> lines, std::size_t moves,
                                      StatedGame& stated) {
  std::vector<std::string> names;
  bool after_status = false;
  for (const std::string_view line : lines) {
    const bool numbered =
        line.find(',') != std::string_view::npos && to_number<int>(line.substr(0, line.find(',')));
    if (is_like_a_move(line) || (numbered && !after_status)) {
      throw InputError("move {}: {} is not 'column,row,milliseconds'", moves + 1,
                       quote(lines.front()));
    }
    if (numbered) read_league(lower_case(line), stated);
    after_status = after_status || to_number<int>(line);
    if (!after_status) names.emplace_back(line);
  }
  names.resize(2);
  return names;
}

// A name on one line, which cannot be taken for a move or a status.
std::string name_line(std::string name) {
  std::ranges::replace_if(name, [](char letter) { return letter == '\r' || letter == '\n'; }, ' ');
  if (trim(name).empty() || parse_move(name) || to_number<int>(name.substr(0, name.find(','))))
    name.insert(0, "_");
  return name + (is_like_a_move(name) ? "_\r\n" : "\r\n");
}

}  // namespace

Record read_psq(std::string_view text, const GameChoice& choice) {
  std::vector<std::string_view> lines;
  for_each_line(text, [&](int, std::string_view line) {
    if (lines.size() == kMostLines)
      throw InputError("it has more than the limit of {} lines", kMostLines);
    lines.push_back(line);
  });
  StatedGame stated{.is_hint = true};
  const bool slots_swapped = read_header(lines.empty() ? "" : lines.front(), stated);
  std::vector<std::pair<int, int>> moves;
  std::span<const std::string_view> rest = std::span(lines).subspan(1);
  for (; !rest.empty(); rest = rest.subspan(1)) {
    const auto move = parse_move(rest.front());
    if (!move) break;
    moves.push_back(*move);
  }
  const std::vector<std::string> names = read_trailer(rest, moves.size(), stated);

  Record record = start_record(stated, choice);
  record.notes.black = names[slots_swapped ? 1 : 0];
  record.notes.white = names[slots_swapped ? 0 : 1];
  for (const std::pair<int, int>& move : moves) {
    record.play(at_place(fmt::format("move {}", record.position.move_count() + 1), [&] {
      return point_from_top(move.first, move.second, record.position.rules());
    }));
  }
  return record;
}

std::string write_psq(const Record& record) {
  const Rules& rules = record.position.rules();
  if (rules.stones_per_turn != 1)
    throw InputError("a .psq file cannot hold Connect6; use .sgf or .txt");
  std::string text = fmt::format("Piskvorky {}x{}, 11:11, 0\r\n", rules.width, rules.height);
  for (const Point move : record.moves())
    text += fmt::format("{},{},0\r\n", move.x() + 1, row_from_top(move, rules) + 1);
  const RecordNotes& notes = record.notes;
  if (!notes.black.empty() || !notes.white.empty())
    text += name_line(notes.black) + name_line(notes.white);
  return text + "0\r\n";
}

}  // namespace tengen
