#include "game/records/timed_moves.h"

#include <algorithm>

#include "game/notation.h"
#include "game/records/texts.h"
#include "support/text.h"

namespace tengen {
namespace {

constexpr std::size_t kMostLines = 10'000;

// Recognises the opening's stones by their times: they take none, except for a moment before the
// first. A file without times has no known opening.
int count_opening(std::span<const TimedMove> moves) {
  constexpr int kMoment = 100;
  constexpr int kNoTime = 2;
  if (moves.empty() || moves.front().milliseconds > kMoment) return 0;
  int count = 1;
  while (count < std::ssize(moves) && moves[count].milliseconds <= kNoTime) ++count;
  return count > 1 && count < std::ssize(moves) ? count : 0;
}

Point point_of(std::span<const TimedMove> moves, int index, const Rules& rules) {
  return at_place(fmt::format("move {}", index + 1),
                  [&] { return point_from_top(moves[index].column, moves[index].row, rules); });
}

// Plays up to the first winning row, and returns whether no moves were left.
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
  record.append(end_of_game_node());
  for (int index = length; index < std::ssize(moves); ++index) {
    const Point stone = point_of(moves, index, record.rules());
    if (taken.contains(stone))
      throw InputError("move {} ({}) is on a point that is taken", index + 1, to_string(stone));
    taken.insert(stone);
    node = record.tree.add(node, {kColors[index % 2], stone});
  }
  record.assumptions.push_back(
      fmt::format("Play continues after a five, so it is taken for a continuous game. The main "
                  "line ends with that "
                  "five, at move {}, and a variation continues to move {}.",
                  length, moves.size()));
}

}  // namespace

std::optional<TimedMove> parse_timed_move(std::string_view line, int origin) {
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

std::vector<std::string_view> piskvork_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  for_each_line(text, [&](int, std::string_view line) {
    if (lines.size() == kMostLines)
      throw InputError("it has more than the limit of {} lines", kMostLines);
    lines.push_back(line);
  });
  return lines;
}

std::vector<TimedMove> take_timed_moves(std::span<const std::string_view>& lines, int origin) {
  std::vector<TimedMove> moves;
  for (; !lines.empty(); lines = lines.subspan(1)) {
    const auto move = parse_timed_move(lines.front(), origin);
    if (!move) break;
    moves.push_back(*move);
  }
  return moves;
}

Record game_of_moves(std::span<const TimedMove> moves, StatedGame stated, const GameChoice& choice,
                     bool is_refereed) {
  Record record = start_record(stated, choice);
  if (play_to_the_end(record, moves)) return record;
  if (record.rules_assumed && !stated.rules && record.rules().same_game({})) {
    // Under these rules that row may not have won.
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

void add_names_and_opening(Record& record, std::span<const std::string> names, bool is_swapped,
                           std::span<const TimedMove> moves, const GameChoice& choice) {
  record.root().set("PB", names[is_swapped ? 1 : 0]);
  record.root().set("PW", names[is_swapped ? 0 : 1]);
  make_utf8(record, "", choice);
  record.set_opening_stones(count_opening(moves));
}

}  // namespace tengen
