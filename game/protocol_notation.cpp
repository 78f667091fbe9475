#include "game/protocol_notation.h"

#include <algorithm>

#include "game/games/games.h"
#include "game/notation.h"
#include "game/records/properties.h"
#include "support/text.h"

namespace tengen {

namespace gomocup {

std::string to_text(Point point, const Rules& rules) {
  return fmt::format("{},{}", point.x(), row_from_top(point, rules));
}

Point parse_point(std::string_view text, const Rules& rules) {
  const std::size_t comma = std::min(text.find(','), text.size());
  const std::optional<int> x = to_number<int>(text.substr(0, comma));
  const std::optional<int> y = to_number<int>(text.substr(std::min(comma + 1, text.size())));
  if (!x || !y) throw InputError("{} is not a point such as 7,7", quote(text));
  return at_place(quote(text), [&] { return point_from_top(*x, *y, rules); });
}

int rule_number(const Rules& rules) {
  if (const std::optional<int> number = game_of(rules).protocol_rule) return *number;
  throw InputError("the Gomocup protocol is for five in a row, not {}", to_string(rules));
}

std::optional<Rules> rules_of(int rule_number) {
  // The number is a set of bits, and some managers set exact five along with Renju.
  if (rule_number == 5) rule_number = 4;
  for (const NamedGame& game : named_games()) {
    if (game.protocol_rule == rule_number) return game.rules;
  }
  return std::nullopt;
}

}  // namespace gomocup

namespace connect6 {

std::string to_text(std::span<const Point> turn) {
  std::string text;
  for (const Point point : turn) text += fmt::format("{:c}{:c}", 'A' + point.x(), 'A' + point.y());
  return text;
}

std::vector<Point> parse_turn(std::string_view text, const Rules& rules) {
  const std::string letters = upper_case(trim(text));
  if (letters.size() != 2 && letters.size() != 4)
    throw InputError("{} is not a turn such as JKKL", quote(text));
  std::vector<Point> turn;
  for (std::size_t at = 0; at < letters.size(); at += 2) {
    const int x = letters[at] - 'A';
    const int y = letters[at + 1] - 'A';
    if (!rules.contains(x, y)) throw InputError("{} is off the board", quote(text));
    if (turn.empty() || turn.front() != Point(x, y)) turn.emplace_back(x, y);
  }
  return turn;
}

}  // namespace connect6

namespace gtp {

std::string to_text(Point move, const Rules& rules) {
  std::string text = move_name(move, rules);
  if (move == kPassMove) return text;
  for (char& sign : text) sign = sign >= 'a' ? kColumns[sign - 'a'] : sign;
  return text;
}

std::string to_text(std::span<const Point> moves, const Rules& rules) {
  std::string text;
  for (const Point move : moves) text += (text.empty() ? "" : " ") + to_text(move, rules);
  return text;
}

bool is_like_a_move(std::string_view text) {
  const std::string upper = upper_case(text);
  if (upper == "PASS") return true;
  const std::vector<std::string_view> columns = split(upper, "0123456789");
  const auto is_column = [](std::string_view letters) {
    return letters.size() == 1 && kColumns.find(letters) != std::string_view::npos;
  };
  return !columns.empty() && columns.size() <= 2 && upper.starts_with(columns.front()) &&
         !upper.ends_with(columns.back()) && std::ranges::all_of(columns, is_column);
}

Point parse_move(std::string_view text, const Rules& rules) {
  if (!is_like_a_move(text)) throw InputError("{} is not a vertex such as D4", quote(text));
  std::string name = upper_case(text);
  if (name == "PASS") return kPassMove;
  for (char& sign : name) sign = sign >= 'A' ? static_cast<char>('a' + kColumns.find(sign)) : sign;
  const std::vector<Point> points =
      at_place(quote(text), [&] { return parse_points(name, rules); });
  const Point move = move_between(points.front(), points.back(), rules);
  if (!move) throw InputError("{} is no move of this game", quote(text));
  return move;
}

}  // namespace gtp

}  // namespace tengen
