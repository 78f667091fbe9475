#include "game/notation.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "game/mechanics.h"
#include "support/text.h"

namespace tengen {
namespace {

std::size_t count_digits(std::string_view text) {
  return std::ranges::find_if(text, [](char sign) { return sign < '0' || sign > '9'; }) -
         text.begin();
}

// For a full column it returns the top point, which is taken.
Point landing_point(const Board& board, int x) {
  int y = 0;
  while (y < board.rules().height - 1 && !board.is_empty({x, y})) ++y;
  return {x, y};
}

Point read_column(const Board& board, int digit) {
  if (digit < 1 || digit > board.rules().width)
    throw InputError("there is no column {}; they run from 1 to {}", digit, board.rules().width);
  const Point move = landing_point(board, digit - 1);
  if (!board.is_empty(move)) throw InputError("column {} is full", digit);
  return move;
}

// Removes a point from the start of `word`.
Point take_point(std::string_view& word, const Rules& rules) {
  const std::size_t length = 1 + count_digits(word.substr(1));
  if (word[0] < 'a' || word[0] > 'z' || length == 1) {
    throw InputError("{} is not a point: write a column letter and a row number, as in {}",
                     quote(word), to_string(rules.centre()));
  }
  const int x = word[0] - 'a';
  const int y = to_number<int>(word.substr(1, length - 1)).value_or(0) - 1;
  if (!rules.contains(x, y)) {
    const bool skips_i = is_go(rules) && x == rules.width && x > 'i' - 'a';
    throw InputError(
        "{} is off the board, which runs from a1 to {}{}", quote(word.substr(0, length)),
        to_string(Point(rules.width - 1, rules.height - 1)), skips_i ? " and has a column i" : "");
  }
  word.remove_prefix(length);
  return {x, y};
}

// Removes a move from the start of `word`. Where pieces move, it takes the whole word.
Point take_move(std::string_view& word, const Board& board) {
  const Rules& rules = board.rules();
  if (rules.stones_fall && count_digits(word) > 0)
    return read_column(board, std::exchange(word, word.substr(1))[0] - '0');
  // Othello's transcripts shorten the word.
  for (const std::string_view pass : {kPass, {"pa"}, {"ps"}}) {
    if (!rules.has_pass || !word.starts_with(pass)) continue;
    word.remove_prefix(pass.size());
    return kPassMove;
  }
  const std::string_view whole = word;
  const Point from = take_point(word, rules);
  if (!rules.moves_pieces()) return from;
  if (word.size() > 1 && (word[0] == '-' || word[0] == 'x')) word.remove_prefix(1);
  const Point to = word.empty() ? from : take_point(word, rules);
  const Point move = move_between(from, to, rules);
  if (!word.empty() || (!move && from == to)) {
    throw InputError("{} is not a move: write a piece's two points, as in a2a3, and then a space",
                     quote(whole));
  }
  if (!move) throw InputError("no piece moves from {} to {}", to_string(from), to_string(to));
  return move;
}

// Calls `take` with each word until it has removed all of it.
void read_words(std::string_view text, const Rules& rules,
                const std::function<void(std::string_view&)>& take) {
  const std::string lower = lower_case(with_plain_signs(text));
  for (std::string_view word : split(lower, rules.moves_pieces() ? " \t\r\n,;_" : " \t\r\n,;-_")) {
    if (!rules.stones_fall) word.remove_prefix(move_number_length(word));
    while (!word.empty()) take(word);
  }
}

bool is_on_a_stone(const Position& position, Point move) {
  return !position.rules().moves_pieces() && position.board().occupied().contains(move);
}

}  // namespace

std::size_t move_number_length(std::string_view text) {
  const std::size_t digits = count_digits(text);
  const bool is_numbered =
      digits > 0 && digits < text.size() && (text[digits] == '.' || text[digits] == ')');
  return is_numbered ? digits + 1 : 0;
}

std::string to_string(Point point) {
  return static_cast<char>('a' + point.x()) + std::to_string(point.y() + 1);
}

std::string move_name(Point move, const Rules& rules) {
  if (move == kPassMove) return std::string(kPass);
  const auto [from, to] = ends_of(move, rules);
  return from == to ? to_string(to) : to_string(from) + to_string(to);
}

std::string move_names(std::span<const Point> moves, const Rules& rules,
                       std::string_view separator) {
  std::string text;
  for (Point last; const Point move : moves) {
    const bool needs_space = rules.moves_pieces() || move == kPassMove || last == kPassMove;
    if (last) text += separator.empty() && needs_space ? " " : separator;
    text += move_name(last = move, rules);
  }
  return text;
}

std::string_view to_string(Color color) { return color == Color::Black ? "Black" : "White"; }

std::vector<Point> parse_points(std::string_view text, const Rules& rules) {
  std::vector<Point> points;
  read_words(text, rules,
             [&](std::string_view& word) { points.push_back(take_point(word, rules)); });
  return points;
}

void parse_moves(std::string_view text, const Position& start, std::vector<Point>& moves) {
  Board board = start.board();
  read_words(text, board.rules(), [&](std::string_view& word) {
    const Point move = moves.emplace_back(take_move(word, board));
    if (board.rules().stones_fall && board.is_empty(move)) board.put(move, Color::Black);
  });
}

std::vector<Point> parse_moves(std::string_view text, const Position& start) {
  std::vector<Point> moves;
  parse_moves(text, start, moves);
  return moves;
}

PointSet parse_choices(std::string_view text, const Position& position) {
  PointSet choices;
  read_words(text, position.rules(),
             [&](std::string_view& word) { choices.insert(take_move(word, position.board())); });
  return choices;
}

Point aimed_move(const Position& position, Point point) {
  return position.rules().stones_fall ? landing_point(position.board(), point.x()) : point;
}

std::string why_illegal(const Position& position, Point point) {
  const Rules& rules = position.rules();
  if (is_on_a_stone(position, point)) return "is taken";
  if (rules.has_mechanics()) return rules.mechanics->why_illegal(position, point);
  if (rules.stones_fall) {
    return "is in the air: a stone in that column falls to " +
           to_string(aimed_move(position, point));
  }
  return fmt::format("is forbidden to Black: it makes {}",
                     rules.fouls->name(position.board(), point));
}

void play_checked(Position& position, Point point) {
  play_checked(position, point, position.move_count() + 1);
}

void play_checked(Position& position, Point point, int number) {
  const bool has_ended = position.is_over() && !position.ended_by_foul();
  if (!has_ended && position.can_play(point)) return position.play(point);
  std::string why = "comes after the end of the game";
  if (!has_ended)
    why = is_on_a_stone(position, point) ? "is on a point that is taken"
                                         : why_illegal(position, point);
  throw InputError("move {} ({}) {}", number, move_name(point, position.rules()), why);
}

void play_listed(Position& position, Point move) {
  if (move == kPassMove || !position.must_pass()) return play_checked(position, move);
  Position after = position;
  after.play(kPassMove);
  play_checked(after, move);
  position = std::move(after);
}

Position parse_position(std::string_view moves, const Rules& rules) {
  Position position(rules);
  for (const Point point : parse_moves(moves, position)) play_listed(position, point);
  return position;
}

}  // namespace tengen
