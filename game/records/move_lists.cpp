#include "game/records/move_lists.h"

#include <algorithm>

#include "game/games/games.h"
#include "game/notation.h"
#include "support/text.h"

namespace tengen {
namespace {

// A dash may stand between moves, but "4453 -3" is a position with its score.
void refuse_negative_number(std::string_view moves) {
  for (const std::string_view word : split(moves, kBetweenMoves)) {
    if (word.starts_with('-') && to_number<int>(word))
      throw InputError("{} is no column; a score may only end a line of a file", quote(word));
  }
}

// Removes the last word if `parse` reads it as a result.
std::optional<Result> take_result(std::string_view& moves,
                                  std::optional<Result> (*parse)(std::string_view)) {
  const std::string_view words = moves.substr(0, moves.find_last_not_of(kBetweenMoves) + 1);
  const std::size_t start = words.find_last_of(kBetweenMoves) + 1;
  const std::optional<Result> result = parse(words.substr(start));
  if (result) moves = words.substr(0, start);
  return result;
}

// An Othello transcript may end with each side's discs, as in "33-31".
std::optional<Result> parse_disc_count(std::string_view word) {
  const std::vector<std::string_view> counts = split(word, "-:");
  if (counts.size() != 2) return std::nullopt;
  const std::optional<int> black = to_number<int>(counts[0]);
  const std::optional<int> white = to_number<int>(counts[1]);
  if (!black || !white) return std::nullopt;
  return black == white ? Result::Draw : win_for(black > white ? Color::Black : Color::White);
}

}  // namespace

std::string move_word(const RecordNode& step, const Rules& rules) {
  return step.stone ? move_name(step.stone, rules) : std::string(kPass);
}

std::optional<Result> parse_game_score(std::string_view word) {
  constexpr std::array<std::pair<std::string_view, Result>, 9> kScores = {
      {{"1-0", Result::BlackWins},
       {"1:0", Result::BlackWins},
       {"0-1", Result::WhiteWins},
       {"0:1", Result::WhiteWins},
       {"1/2-1/2", Result::Draw},
       {"½-½", Result::Draw},
       {"0.5-0.5", Result::Draw},
       {"0.5:0.5", Result::Draw},
       {"*", Result::Unfinished}}};
  for (const auto& [score, result] : kScores) {
    if (word == score) return result;
  }
  return std::nullopt;
}

std::optional<Result> take_game_score(std::string_view& moves) {
  return take_result(moves, parse_game_score);
}

void state_result(Record& record, std::optional<Result> result) {
  if (result && *result != record.position.result()) record.root().set("RE", result_value(*result));
}

void play_move_list(Record& record, std::string_view moves) {
  const std::string lower = lower_case(with_plain_signs(trim(moves)));
  std::string_view rest = lower;
  std::optional<Result> result = take_game_score(rest);
  if (!result && is_othello(record.rules())) result = take_result(rest, parse_disc_count);
  if (record.rules().stones_fall) refuse_negative_number(rest);
  for (;;) {
    // Where a pass is a move, it is read as one.
    const std::size_t pass = record.rules().has_pass ? std::string_view::npos : rest.find(kPass);
    std::vector<Point> points;
    try {
      parse_moves(rest.substr(0, pass), record.position, points);
    } catch (const InputError& error) {
      throw InputError("move {}: {}", record.move_count + points.size() + 1, error.what());
    }
    for (const Point point : points) record.play(point);
    if (pass == std::string_view::npos) return state_result(record, result);
    if (!record.rules().is_free()) throw InputError("{} has no passes", to_string(record.rules()));
    record.pass();
    rest.remove_prefix(pass + kPass.size());
  }
}

Record parse_move_list(std::string_view moves, const GameChoice& choice) {
  Record record = start_record({}, choice);
  play_move_list(record, moves);
  return record;
}

std::string write_move_list(const Record& record) {
  std::vector<Point> moves;
  Position position(record.rules());
  bool is_held_back = false;
  for (const NodeNumber node : record.main_line()) {
    const RecordNode& step = record.tree[node];
    if (step.mover) {
      // Of two passes in a row, a reader would supply only one.
      if (is_held_back && step.stone == kPassMove) moves.push_back(kPassMove);
      is_held_back = step.stone == kPassMove && position.must_pass();
      if (!is_held_back) moves.push_back(step.stone ? step.stone : kPassMove);
    }
    if (record.rules().has_pass) enter(position, step);
  }
  if (is_held_back) moves.push_back(kPassMove);
  return move_names(moves, record.rules(), "") + '\n';
}

}  // namespace tengen
