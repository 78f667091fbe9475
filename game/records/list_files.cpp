#include <algorithm>
#include <cctype>
#include <utility>

#include "game/notation.h"
#include "game/records/move_lists.h"
#include "game/records/pons.h"
#include "game/records/readers.h"
#include "support/text.h"

namespace tengen {
namespace {

constexpr std::size_t kLongestMoveList = 1 << 16;
constexpr std::size_t kTitleBytes = 200;

bool has_letter(std::string_view line) {
  return std::ranges::any_of(line, [](unsigned char sign) { return std::isalpha(sign) != 0; });
}

bool is_pairs(std::string_view line, const Rules& rules) {
  return line.find_first_of("+-0123456789") == 0 && !has_letter(line) && !rules.stones_fall;
}

bool is_only_a_result(std::string_view line) { return take_game_score(line) && line.empty(); }

// Counts the letters that stand alone before a digit, as a point's column does.
int count_points(std::string_view line) {
  const auto is_alpha = [&](std::size_t at) { return has_letter(line.substr(at, 1)); };
  int points = 0;
  for (std::size_t at = 1; at < line.size(); ++at) {
    if (line[at] >= '0' && line[at] <= '9' && is_alpha(at - 1) && (at == 1 || !is_alpha(at - 2)))
      ++points;
  }
  return points;
}

int points_per_turn(const Rules& rules) { return rules.moves_pieces() ? 2 : rules.stones_per_turn; }

bool is_result_word(std::string_view word) {
  constexpr std::array<std::string_view, 4> kMarks = {"win", "draw", "loss", "best"};
  return std::ranges::count(kMarks, lower_case(word)) > 0;
}

// A mistyped line of numbers, or a mistyped test position, is not a title.
bool is_title(std::string_view line) {
  int prose = 0;
  int numbers = 0;
  bool follows_mark = false;
  for (const std::string_view word : split(line, kBetweenMoves)) {
    if (word.find_first_not_of("+-0123456789") == std::string_view::npos) {
      if (follows_mark) return false;
      ++numbers;
    } else if (has_letter(word) || static_cast<unsigned char>(word.front()) > 0x7F) {
      prose += lower_case(word) == kPass || parse_game_score(word) ? 0 : 1;
    }
    follows_mark = is_result_word(word);
  }
  return prose >= std::max(numbers, 1) && count_points(line) == 0;
}

// Returns whether a test suite's heading has the position's column after that of the answers.
bool puts_answers_first(std::string_view title) {
  const std::size_t answers = std::min(title.find("best"), title.find("right"));
  if (answers == std::string_view::npos) return false;
  // In "best moves" the second word names no column of its own.
  const std::size_t next_column = title.find_first_of("\t,;", answers);
  return title.find("result", answers) != std::string_view::npos ||
         title.find("moves", next_column) != std::string_view::npos ||
         title.find("position", next_column) != std::string_view::npos;
}

std::string first_word(std::string_view line) {
  return lower_case(line.substr(0, line.find_first_of(" \t,;0123456789")));
}

// Calls `visit` with each line's number and text. It skips comments, and lines that have only
// separators or dashes.
void for_each_entry(std::string_view text,
                    const std::function<void(int, std::string_view)>& visit) {
  for_each_line(text, [&](int number, std::string_view line) {
    line = line.substr(0, line.find('#'));
    if (line.size() > kLongestMoveList)
      throw InputError("line {} is longer than the limit of {} bytes", number, kLongestMoveList);
    std::string plain = with_plain_signs(line);
    // Spreadsheets put some cells in quotes.
    std::ranges::replace(plain, '"', ' ');
    const std::size_t start = plain.find_first_not_of(kBetweenMoves);
    if (plain.find_first_not_of(" \t,;-_=`") != std::string::npos)
      visit(number, trim(std::string_view(plain).substr(start)));
  });
}

// A first pass over a file, which infers the layout that no single line shows.
class FileLayout {
 public:
  FileLayout(std::string_view text, const GameChoice& choice)
      : is_one_game_(!choice.is_of_openings) {
    bool is_title_scored = false;
    for_each_entry(text, [&](int number, std::string_view line) {
      if (lines_ == 0 && is_title(line)) {
        if (last_title_ == 0) title_ = lower_case(line.substr(0, kTitleBytes));
        last_title_ = number;
        const std::vector<std::string_view> cells = split(line, "\t,;");
        is_title_scored = cells.size() == 2 && to_number<int>(cells.back());
      }
      if (!skips(number, line) && !is_only_a_result(line)) count(line, choice.rules);
    });
    are_columns_ =
        are_columns_ && has_run_of_columns_ && !choice.is_given && !choice.rules.stones_fall;
    if (has_scores_ || are_columns_) numbers_ = 0;
    is_one_game_ = is_one_game_ && lines_ > 1 && lines_ <= kMaxPoints && !has_scores_;
    // With nothing after it, a title is more likely a mistyped game.
    if (lines_ == 0) last_title_ = 0;
    if (has_scores_ && is_title_scored)
      throw InputError("line {} has a score, but no columns before it", last_title_);
    // Opening files have a comma between pairs too, and their stones lie around 0,0.
    are_coordinates_ = !has_minus_ && 2 * commas_ <= numbers_ &&
                       4 * sum_ > static_cast<double>(numbers_) * choice.rules.width;
  }

  // Later titles begin like the first, as in "Game 2".
  bool skips(int number, std::string_view line) const {
    return number <= last_title_ ||
           (last_title_ > 0 && first_word(line) == first_word(title_) && is_title(line));
  }
  bool is_one_game() const { return is_one_game_; }
  bool are_coordinates() const { return are_coordinates_; }
  bool has_scores() const { return has_scores_; }
  // Returns whether the game is taken for Connect Four only because of the form of the lines.
  bool are_columns() const { return are_columns_; }

  std::vector<std::string> assumptions() const {
    std::vector<std::string> all;
    if (last_title_ > 0) all.push_back(fmt::format("Line {} is taken for a title.", last_title_));
    if (is_one_game_) all.emplace_back("Each line is taken for one turn of the same game.");
    if (has_scores_) {
      all.emplace_back(
          "The last number of each line is taken for its score, as in Pons's Connect Four tests.");
    }
    if (numbers_ > 0 && !has_minus_) {
      all.emplace_back(are_coordinates_
                           ? "The numbers are taken for columns and rows, from 0 at the top left."
                           : "The numbers are taken for offsets from the centre.");
    }
    return all;
  }

 private:
  void count(std::string_view line, const Rules& rules) {
    // A game that has ended has no more turns.
    is_one_game_ = is_one_game_ && !has_ended_;
    has_ended_ = take_game_score(line).has_value();
    line = trim(line);
    const std::vector<std::string_view> words = split(line, kBetweenMoves);
    const bool is_test = std::ranges::any_of(words, is_result_word);
    has_scores_ = has_scores_ || is_surely_scored(line, rules);
    has_run_of_columns_ = has_run_of_columns_ || is_run_of_columns(words.front());
    are_columns_ = are_columns_ && (words.size() == 1 || is_result_word(words[1])) &&
                   words.front().find_first_not_of("1234567") == std::string_view::npos;
    // A piece's move has two points.
    int stones = rules.moves_pieces() ? (count_points(line) + 1) / 2 : count_points(line);
    for (const std::string_view word : words) stones += lower_case(word) == kPass ? 1 : 0;
    if (is_pairs(line, rules)) {
      stones = words.size() % 2 == 0 ? static_cast<int>(words.size() / 2) : 0;
      numbers_ += std::ssize(words);
      commas_ += std::ranges::count(line.substr(0, line.find_last_not_of(kBetweenMoves)), ',');
      has_minus_ = has_minus_ || line.find('-') != std::string_view::npos;
      for (const std::string_view word : words) sum_ += to_number<int>(word).value_or(0);
    } else if (words.size() == 1 && words.front().size() == 1) {
      stones = 1;
    }
    is_one_game_ = is_one_game_ && stones > 0 &&
                   stones <= (lines_ == 0 ? 1 : rules.stones_per_turn) && !is_test;
    if (is_test && puts_answers_first(title_))
      throw InputError(
          "a test's columns must be the moves, the result and the right moves, in that order");
    ++lines_;
  }

  bool is_one_game_;
  bool are_coordinates_ = false;
  bool has_scores_ = false;
  bool are_columns_ = true;
  bool has_run_of_columns_ = false;
  // This is true if the previous line had a result.
  bool has_ended_ = false;
  // The start of the first title, and the line number of the last title before the first game.
  std::string title_;
  int last_title_ = 0;
  std::int64_t lines_ = 0;
  // These count over the lines that hold pairs of numbers.
  std::int64_t numbers_ = 0;
  std::int64_t commas_ = 0;
  double sum_ = 0;
  bool has_minus_ = false;
};

Record parse_pairs(std::string_view line, const GameChoice& choice, bool are_coordinates) {
  Record record = start_record({}, choice);
  const Rules rules = record.position.rules();
  const std::optional<Result> result = take_game_score(line);
  const std::vector<std::string_view> numbers = split(line, kBetweenMoves);
  if (numbers.size() % 2 != 0)
    throw InputError(
        "each stone needs two numbers, as in '0,0, 1,-1'; columns need --game connect4");
  const int left = are_coordinates ? 0 : rules.width / 2;
  const int top = are_coordinates ? 0 : rules.height / 2;
  for (std::size_t at = 0; at < numbers.size(); at += 2) {
    record.play(at_place(fmt::format("move {}", at / 2 + 1), [&] {
      return point_from_top(left + parse_number(numbers[at], -kMaxSide, kMaxSide),
                            top + parse_number(numbers[at + 1], -kMaxSide, kMaxSide), rules);
    }));
  }
  state_result(record, result);
  return record;
}

// Parses the moves, and also the correct answers if a result word stands between the two.
Record parse_line(std::string_view line, const GameChoice& choice) {
  for (const std::string_view word : split(line, kBetweenMoves)) {
    if (!is_result_word(word)) continue;
    const std::size_t at = word.data() - line.data();
    Record test = parse_move_list(line.substr(0, at), choice);
    if (test.position.is_over()) throw InputError("the game is over, so no move is right");
    test.right_moves = at_place("the right moves", [&] {
      return parse_choices(line.substr(at + word.size()), test.position);
    });
    if (test.right_moves.empty()) throw InputError("the right moves must follow {}", quote(word));
    for (const Point move : test.right_moves - test.position.legal_moves())
      throw InputError("the right move {} {}", move_name(move, test.rules()),
                       why_illegal(test.position, move));
    return test;
  }
  return has_swap2_choice(line) ? parse_playok_moves(line, choice) : parse_move_list(line, choice);
}

// "3. h8 i9" and "3. h8 i9 4. g7" continue a game. One number before many moves numbers a game.
bool continues_numbered_game(std::string_view line, const Rules& rules) {
  const std::size_t length = move_number_length(line);
  const std::string_view first_turns =
      line.substr(length, line.find_first_of(".)", length) - length);
  return length > 0 && to_number<int>(line.substr(0, length - 1)) > 1 &&
         count_points(first_turns) <= 2 * points_per_turn(rules);
}

// Sites wrap a numbered game anywhere, so a line may start with the rest of a numbered turn.
bool continues_wrapped_line(std::string_view moves, std::string_view line, const Rules& rules) {
  if (!moves.starts_with("1.") || moves.find(" 2.") == std::string_view::npos ||
      move_number_length(line) > 0)
    return false;
  constexpr std::size_t kLongestTurn = 64;
  const std::string_view turn = moves.substr(moves.rfind('.'));
  if (turn.size() > kLongestTurn) return false;
  const int in_turn = count_points(turn) + count_points(line.substr(0, line.find('.')));
  return in_turn <= 2 * points_per_turn(rules);
}

// Returns whether an unreadable line is a mistyped game rather than another format.
bool is_like_a_game(std::string_view line, const Rules& rules) {
  const std::vector<std::string_view> words = split(line, kBetweenMoves);
  if (is_pairs(line, rules)) {
    return words.size() % 2 == 0 && std::ranges::all_of(words, [](std::string_view word) {
             const std::optional<int> number = to_number<int>(word);
             return number && *number >= -kMaxSide && *number <= kMaxSide;
           });
  }
  if (rules.stones_fall && line.find_first_of("0123456789") == 0) return true;
  const int points = count_points(line);
  return points > 0 && 2 * points >= std::ranges::count_if(words, has_letter);
}

// Joins lines into games, and reads those.
class GameJoiner {
 public:
  GameJoiner(const FileLayout& layout, const GameChoice& choice, const RecordVisitor& visit)
      : layout_(layout), choice_(choice), visit_(visit), assumptions_(layout.assumptions()) {
    if (layout.are_columns()) choice_.rules = parse_rules("connect4");
  }

  void add(int number, std::string_view line) {
    if (!is_continued_by(line)) end_game();
    if (moves_.size() > kLongestMoveList)
      throw InputError("game {} is longer than the limit of {} bytes", games_ + 1,
                       kLongestMoveList);
    if (moves_.empty()) first_line_ = number;
    moves_.append(line).push_back(' ');
    if (take_game_score(line)) end_game();
  }

  void end_game() {
    if (moves_.empty()) return;
    ++games_;
    Record record = read_game();
    record.assumptions.insert(record.assumptions.begin(), assumptions_.begin(), assumptions_.end());
    moves_.clear();
    visit_(record);
  }

 private:
  bool is_continued_by(std::string_view line) const {
    if (layout_.has_scores() || layout_.are_columns()) return false;
    return choice_.is_one_game || layout_.is_one_game() || is_only_a_result(line) ||
           continues_numbered_game(line, choice_.rules) ||
           continues_wrapped_line(moves_, line, choice_.rules);
  }

  Record read_game() const {
    const std::string_view moves = trim(moves_);
    try {
      if (layout_.has_scores()) return parse_scored_line(moves, choice_);
      if (is_only_a_result(moves)) throw InputError("a result has no moves before it");
      if (is_pairs(moves, choice_.rules))
        return parse_pairs(moves, choice_, layout_.are_coordinates());
      return parse_line(moves, choice_);
    } catch (InputError& error) {
      if (games_ == 1 && !layout_.has_scores() && !is_like_a_game(moves, choice_.rules)) {
        throw InputError(
            "its format is unknown: line {}, {}, is not like 'h8 i9', '0,0, 1,-1' or Connect "
            "Four's "
            "'4453 -2'; Tengen also reads .sgf, .psq, .rec, .lib, .rif, .pos, .sav and .obf files",
            first_line_, quote(moves));
      }
      if (layout_.are_columns()) error.add_place("as Connect Four's columns");
      error.add_place(fmt::format("game {} (line {})", games_, first_line_));
      throw;
    }
  }

  const FileLayout& layout_;
  GameChoice choice_;
  const RecordVisitor& visit_;
  std::vector<std::string> assumptions_;
  int games_ = 0;
  // The first line and the moves of the game that is being joined.
  int first_line_ = 0;
  std::string moves_;
};

}  // namespace

void read_list_file(std::string_view text, const GameChoice& choice, const RecordVisitor& visit) {
  const FileLayout layout(text, choice);
  GameJoiner games(layout, choice, visit);
  for_each_entry(text, [&](int number, std::string_view line) {
    layout.skips(number, line) ? games.end_game() : games.add(number, line);
  });
  games.end_game();
}

}  // namespace tengen
