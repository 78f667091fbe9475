#include "game/records/properties.h"

#include <algorithm>

#include "game/notation.h"
#include "support/text.h"

namespace tengen {
namespace {

void replace_stone(Board& board, Point point, std::optional<Color> color) {
  if (const auto stone = board.stone_at(point)) board.remove(point, *stone);
  if (color) board.put(point, *color);
}

}  // namespace

RecordNode step_node(Opening& opening, std::string_view word) {
  const Color mover = opening.position().to_move();
  if (const Point stone = opening.take(word)) return {mover, stone};
  return {.properties = {{std::string(kOpeningChoice), opening.words().back()}}};
}

Point point_from_top(int x, int y, const Rules& rules) {
  if (!rules.contains(x, y))
    throw InputError("the point is off the {}x{} board", rules.width, rules.height);
  return {x, row_from_top({x, y}, rules)};
}

std::string color_letter(Color color) { return color == Color::Black ? "B" : "W"; }

std::string sgf_point(Point point, const Rules& rules) {
  return {static_cast<char>('a' + point.x()), static_cast<char>('a' + row_from_top(point, rules))};
}

std::string sgf_move(Point move, const Rules& rules) {
  if (!move || move == kPassMove) return "";
  const auto [from, to] = ends_of(move, rules);
  return sgf_point(from, rules) + (from == to ? "" : sgf_point(to, rules));
}

std::vector<Point> parse_sgf_points(std::string_view value, const Rules& rules) {
  const std::string text = lower_case(trim(value));
  if (text.find_first_of("0123456789") != std::string::npos) {
    if (to_number<int>(text))
      throw InputError("{} is a number; MiniZero's records are not read", quote(text));
    if (std::vector<Point> named = parse_points(text, rules); !named.empty()) return named;
  }
  if (text.empty() || text.size() % 2 != 0)
    throw InputError("{} is not a point such as 'hh'", quote(text));
  std::vector<Point> points;
  try {
    for (std::size_t at = 0; at < text.size(); at += 2)
      points.push_back(point_from_top(text[at] - 'a', text[at + 1] - 'a', rules));
  } catch (InputError& error) {
    error.add_place(quote(text));
    throw;
  }
  return points;
}

PointSet parse_sgf_area(std::string_view value, const Rules& rules) {
  const std::vector<std::string_view> corners = split(value, ":");
  PointSet area;
  if (corners.empty()) return area;
  const Point one = parse_sgf_points(corners.front(), rules).front();
  const Point other = parse_sgf_points(corners.back(), rules).front();
  for (int y = std::min(one.y(), other.y()); y <= std::max(one.y(), other.y()); ++y) {
    for (int x = std::min(one.x(), other.x()); x <= std::max(one.x(), other.x()); ++x)
      area.insert({x, y});
  }
  return area;
}

Result parse_result(std::string_view value) {
  const std::string text = lower_case(trim(value));
  if (text.starts_with("b+")) return Result::BlackWins;
  if (text.starts_with("w+")) return Result::WhiteWins;
  return text == "0" || text == "draw" ? Result::Draw : Result::Unfinished;
}

std::string result_value(Result result, std::string_view reason) {
  if (result == Result::Unfinished) return "";
  if (result == Result::Draw) return "0";
  return (result == Result::BlackWins ? "B+" : "W+") + std::string(reason);
}

std::string result_value(const Position& position) {
  const std::optional<float> lead = winning_margin(position);
  return result_value(position.result(), lead ? fmt::format("{}", std::abs(*lead)) : "");
}

bool is_setup(const Property& property) {
  const std::string& name = property.name;
  return name == "AB" || name == "AW" || name == "AE" || name == "PL";
}

bool sets_up(const RecordNode& node) { return std::ranges::any_of(node.properties, is_setup); }

std::vector<Property> setup_of(const RecordNode& node) {
  std::vector<Property> setup;
  std::ranges::copy_if(node.properties, std::back_inserter(setup), is_setup);
  return setup;
}

bool is_same_step(const RecordNode& one, const RecordNode& other) {
  return one.mover == other.mover && one.stone == other.stone && setup_of(one) == setup_of(other) &&
         one.value(kOpeningChoice) == other.value(kOpeningChoice);
}

NodeNumber find_step(const Tree& tree, NodeNumber parent, const RecordNode& step) {
  NodeNumber child = tree.first_child(parent);
  while (child != kNowhere && !is_same_step(tree[child], step)) child = tree.next_sibling(child);
  return child;
}

void set_up(Position& position, const RecordNode& node) {
  if (!sets_up(node)) return;
  Board board = position.board();
  for (const Property& property : node.properties) {
    if (!is_setup(property) || property.name == "PL") continue;
    const PointSet area =
        at_place(property.name, [&] { return parse_sgf_area(property.value, board.rules()); });
    std::optional<Color> color;
    if (property.name != "AE") color = property.name == "AB" ? Color::Black : Color::White;
    for (const Point point : area) replace_stone(board, point, color);
  }
  const bool has_changed = board.hash() != position.board().hash();
  const bool black_leads = board.stones(Color::Black).size() > board.stones(Color::White).size();
  Color to_move = position.to_move();
  if (has_changed) to_move = black_leads ? Color::White : Color::Black;
  if (node.mover) {
    to_move = *node.mover;
  } else if (node.has("PL")) {
    to_move = upper_case(trim(node.value("PL"))) == "B" ? Color::Black : Color::White;
  }
  const bool resumes = position.is_over() && node.mover && board.rules().has_pass;
  if (has_changed || to_move != position.to_move() || resumes) position = Position(board, to_move);
}

void give_up_turn(Position& position, Color passer) {
  if (position.rules().is_free() && position.is_turn_of(passer))
    position = Position(position.board(), opposite(passer));
}

void enter(Position& position, const RecordNode& node) {
  set_up(position, node);
  if (!node.mover) return;
  if (node.is_pass()) return give_up_turn(position, *node.mover);
  if (position.is_over() && position.stones_left() < position.rules().stones_per_turn) return;
  if (position.is_turn_of(opposite(*node.mover)))
    position = Position(position.board(), *node.mover);
  if ((!position.is_over() || position.ended_by_foul()) && position.can_play(node.stone))
    return position.play(node.stone);
  Board board = position.board();
  // Only a move that places a stone can stand for a set-up.
  if (board.rules().moves_pieces()) return play_checked(position, node.stone);
  if (node.stone != kPassMove) replace_stone(board, node.stone, node.mover);
  position = Position(board, opposite(*node.mover));
}

}  // namespace tengen
