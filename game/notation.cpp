#include "game/notation.h"

#include <algorithm>
#include <functional>

#include "game/games/games.h"
#include "game/mechanics.h"
#include "support/text.h"

namespace tengen {
namespace {

PointSet points_to_mark(const Position& position) {
  PointSet marked = PointSet::of(position.winning_row());
  if (!marked.empty()) return marked;
  const int last = position.move_count() - 1;
  for (int move = last; move >= 0 && position.mover_of(move) == position.mover_of(last); --move) {
    marked.insert(position.moves()[move]);
  }
  return marked;
}

std::size_t count_digits(std::string_view text) {
  return std::ranges::find_if(text, [](char sign) { return sign < '0' || sign > '9'; }) -
         text.begin();
}

// Digits are read only if there is a `board` for them.
void read_points(std::string_view text, const Rules& rules, const Board* board,
                 const std::function<void(Point)>& visit) {
  const std::string lower = lower_case(with_plain_signs(text));
  const Point corner(rules.width - 1, rules.height - 1);
  for (std::string_view word : split(lower, " \t\r\n,;-_")) {
    if (!rules.stones_fall) word.remove_prefix(move_number_length(word));
    while (!word.empty()) {
      if (rules.stones_fall && board != nullptr && word[0] >= '0' && word[0] <= '9') {
        visit(rules.mechanics->read_digit(*board, word[0] - '0'));
        word.remove_prefix(1);
        continue;
      }
      const std::size_t length = 1 + count_digits(word.substr(1));
      if (word[0] < 'a' || word[0] > 'z' || length == 1) {
        throw InputError("{} is not a point: write a column letter and a row number, as in {}",
                         quote(word), to_string(rules.centre()));
      }
      const int x = word[0] - 'a';
      const int y = to_number<int>(word.substr(1, length - 1)).value_or(0) - 1;
      if (!rules.contains(x, y)) {
        throw InputError("{} is off the board, which runs from a1 to {}",
                         quote(word.substr(0, length)), to_string(corner));
      }
      visit({x, y});
      word.remove_prefix(length);
    }
  }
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

std::string to_string(std::span<const Point> points, std::string_view separator) {
  std::string text;
  for (const Point point : points) {
    if (!text.empty()) text += separator;
    text += to_string(point);
  }
  return text;
}

std::string_view to_string(Color color) { return color == Color::Black ? "Black" : "White"; }

std::vector<Point> parse_points(std::string_view text, const Rules& rules) {
  std::vector<Point> points;
  read_points(text, rules, nullptr, [&](Point point) { points.push_back(point); });
  return points;
}

void parse_moves(std::string_view text, const Position& start, std::vector<Point>& moves) {
  Board board = start.board();
  read_points(text, board.rules(), &board, [&](Point move) {
    moves.push_back(move);
    if (board.is_empty(move)) board.put(move, Color::Black);
  });
}

std::vector<Point> parse_moves(std::string_view text, const Position& start) {
  std::vector<Point> moves;
  parse_moves(text, start, moves);
  return moves;
}

PointSet parse_choices(std::string_view text, const Position& position) {
  PointSet choices;
  read_points(text, position.rules(), &position.board(), [&](Point move) { choices.insert(move); });
  return choices;
}

Point aimed_move(const Position& position, Point point) {
  const Rules& rules = position.rules();
  return rules.is_free() ? point : rules.mechanics->aim(position.board(), point);
}

std::string why_illegal(const Position& position, Point point) {
  if (!position.board().is_empty(point)) return "is taken";
  const Rules& rules = position.rules();
  if (!rules.is_free()) return rules.mechanics->why_illegal(position.board(), point);
  return fmt::format("is forbidden to Black: it makes {}",
                     rules.fouls->name(position.board(), point));
}

void play_checked(Position& position, Point point) {
  play_checked(position, point, position.move_count() + 1);
}

void play_checked(Position& position, Point point, int number) {
  if (position.is_over() && !position.ended_by_foul()) {
    throw InputError("move {} ({}) comes after the end of the game", number, to_string(point));
  }
  if (!position.board().is_empty(point)) {
    throw InputError("move {} ({}) is on a point that is taken", number, to_string(point));
  }
  if (!position.can_play(point))
    throw InputError("move {} ({}) {}", number, to_string(point), why_illegal(position, point));
  position.play(point);
}

Position parse_position(std::string_view moves, const Rules& rules) {
  Position position(rules);
  for (const Point point : parse_moves(moves, position)) play_checked(position, point);
  return position;
}

std::string draw_board(const Position& position) {
  const Rules& rules = position.rules();
  const PointSet marked = points_to_mark(position);
  const bool black_next = position.is_turn_of(Color::Black);
  const PointSet forbidden = black_next ? position.forbidden_points() : PointSet();
  std::string letters = "  ";
  for (int x = 0; x < rules.width; ++x) letters += fmt::format("  {}", static_cast<char>('a' + x));
  const bool slants = game_of(rules).look == Look::Hexagons;
  const auto indent = [&](int y) { return std::string(slants ? y * 3 / 2 : 0, ' '); };
  std::string drawing = indent(rules.height) + letters + '\n';
  for (int y = rules.height - 1; y >= 0; --y) {
    drawing += fmt::format("{}{:2} ", indent(y), y + 1);
    for (int x = 0; x < rules.width; ++x) {
      const Point point(x, y);
      char symbol = forbidden.contains(point) ? '#' : '.';
      if (const auto stone = position.board().stone_at(point)) symbol = "XO"[index_of(*stone)];
      drawing +=
          marked.contains(point) ? std::string{'[', symbol, ']'} : std::string{' ', symbol, ' '};
    }
    drawing += fmt::format(" {}\n", y + 1);
  }
  drawing += letters + '\n';
  if (!rules.stones_fall) return drawing;
  drawing += "  ";
  for (int column = 1; column <= std::min(rules.width, 9); ++column)
    drawing += fmt::format("  {}", column);
  return drawing + '\n';
}

std::string describe_state(const Position& position) {
  if (!position.is_over()) {
    const std::string_view mover = to_string(position.to_move());
    if (position.rules().stones_per_turn == 1) return fmt::format("{} to move.", mover);
    return fmt::format("{} to place {}.", mover,
                       position.stones_left() == 2 ? "two stones" : "one stone");
  }
  if (position.result() == Result::Draw)
    return position.board().empty_points().empty() ? "The board is full: a draw." : "A draw.";
  if (position.result() == Result::BlackWins) return "Black wins.";
  if (position.ended_by_foul()) {
    const Point foul = position.moves().back();
    return fmt::format("White wins: {} {}.", to_string(foul),
                       why_illegal(position.after_moves(position.move_count() - 1), foul));
  }
  return "White wins.";
}

}  // namespace tengen
