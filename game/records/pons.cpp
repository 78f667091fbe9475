#include "game/records/pons.h"

#include "game/notation.h"
#include "game/records/move_lists.h"
#include "support/text.h"

namespace tengen {
namespace {

bool is_columns(std::string_view word) {
  return word.find_first_not_of("123456789") == std::string_view::npos;
}

// Returns the most stones that the winner can have to spare, counting the one that wins.
int greatest_score(int stones, const Rules& rules) { return (rules.area() - stones + 1) / 2; }

}  // namespace

bool is_run_of_columns(std::string_view word) { return word.size() >= 3 && is_columns(word); }

bool is_surely_scored(std::string_view line, const Rules& rules) {
  const std::vector<std::string_view> words = split(line, kBetweenMoves);
  if (words.size() != 2 || !is_columns(words[0])) return false;
  const std::optional<int> score = to_number<int>(words[1]);
  const bool is_run = is_run_of_columns(words[0]);
  if (!score || !(is_run || rules.stones_fall)) return false;
  if (!is_columns(words[1])) return true;
  const Rules board = rules.stones_fall ? rules : parse_rules("connect4");
  return is_run && *score <= greatest_score(static_cast<int>(words[0].size()), board);
}

Record parse_scored_line(std::string_view line, const GameChoice& choice) {
  const std::vector<std::string_view> words = split(line, kBetweenMoves);
  if (words.size() > 2)
    throw InputError("{} is not columns and a score, as other lines are", quote(line));
  Record record = start_record({parse_rules("connect4")}, choice);
  if (!record.rules().stones_fall) {
    throw InputError("{} is a Connect Four position with its score, but the game is {}",
                     quote(line), to_string(record.rules()));
  }
  play_move_list(record, words.front());
  if (words.size() == 1) return record;
  const int most = greatest_score(record.move_count, record.rules());
  const int score = at_place("the score", [&] { return parse_number(words[1], -most, most); });
  record.root().set(kExactScore, std::to_string(score));
  record.root().set("C", fmt::format("Score {}: in the last position, best play {} for {}.", score,
                                     score == 0  ? "draws"
                                     : score > 0 ? "wins"
                                                 : "loses",
                                     to_string(record.position.to_move())));
  return record;
}

}  // namespace tengen
