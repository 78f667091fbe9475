// The part of notation.h that draws a position and says how the game stands.
#include <fmt/format.h>

#include "game/games/games.h"
#include "game/mechanics.h"
#include "game/notation.h"
#include "support/text.h"

namespace tengen {

char stone_sign(const Position& position, Point point) {
  const std::optional<Color> stone = position.board().stone_at(point);
  if (!stone) return '.';
  const char label =
      position.rules().has_mechanics() ? position.rules().mechanics->label(position, point) : '\0';
  if (label == '\0') return "XO"[index_of(*stone)];
  return (*stone == Color::Black ? upper_case : lower_case)({&label, 1})[0];
}

PointSet last_turn_points(const Position& position) {
  PointSet points;
  const int last = position.move_count() - 1;
  for (int index = last; index >= 0 && position.mover_of(index) == position.mover_of(last);
       --index) {
    if (position.moves()[index] == kPassMove) continue;
    const auto [from, to] = ends_of(position.moves()[index], position.rules());
    points.insert(from);
    points.insert(to);
  }
  return points;
}

PointSet marked_moves(const Position& position) {
  const Rules& rules = position.rules();
  if (!rules.has_mechanics() || rules.moves_pieces() || game_of(rules).look != Look::Discs)
    return {};
  return position.legal_moves() & position.board().empty_points();
}

std::string tally_of(const Position& position) {
  return position.rules().has_mechanics() ? position.rules().mechanics->tally(position) : "";
}

std::optional<float> winning_margin(const Position& position) {
  if (!position.is_over() || !position.rules().has_mechanics()) return std::nullopt;
  const std::optional<float> lead = position.rules().mechanics->lead(position);
  const auto sign = static_cast<float>(value_for(Color::Black, position.result()));
  return sign * lead.value_or(0) > 0 ? lead : std::nullopt;
}

std::string draw_board(const Position& position, std::string_view columns) {
  const Rules& rules = position.rules();
  PointSet marked = PointSet::of(position.winning_row());
  if (marked.empty()) marked = last_turn_points(position);
  const PointSet legal = marked_moves(position);
  const bool black_next = position.is_turn_of(Color::Black);
  const PointSet forbidden = black_next ? position.forbidden_points() : PointSet();
  std::string letters = "  ";
  for (int x = 0; x < rules.width; ++x) letters += fmt::format("  {}", columns[x]);
  const bool slants = game_of(rules).look == Look::Hexagons;
  const auto indent = [&](int y) { return std::string(slants ? y * 3 / 2 : 0, ' '); };
  std::string drawing = indent(rules.height) + letters + '\n';
  for (int row = 0; row < rules.height; ++row) {
    const int y = rules.rows_from_top ? row : rules.height - 1 - row;
    drawing += fmt::format("{}{:2} ", indent(y), y + 1);
    for (int x = 0; x < rules.width; ++x) {
      const Point point(x, y);
      char symbol = forbidden.contains(point) ? '#' : stone_sign(position, point);
      if (legal.contains(point)) symbol = '*';
      drawing +=
          marked.contains(point) ? std::string{'[', symbol, ']'} : std::string{' ', symbol, ' '};
    }
    drawing += fmt::format(" {}\n", y + 1);
  }
  drawing += letters + '\n';
  if (const std::string tally = tally_of(position); !tally.empty()) drawing += tally + '\n';
  if (!rules.stones_fall) return drawing;
  drawing += "  ";
  for (int column = 1; column <= std::min(rules.width, 9); ++column)
    drawing += fmt::format("  {}", column);
  return drawing + '\n';
}

std::string describe_state(const Position& position) {
  if (!position.is_over()) {
    const std::string_view mover = to_string(position.to_move());
    if (position.must_pass()) return fmt::format("{} must pass.", mover);
    if (const int last = position.move_count() - 1;
        last >= 0 && position.moves()[last] == kPassMove)
      return fmt::format("{} passed. {} to move.", to_string(position.mover_of(last)), mover);
    if (position.rules().stones_per_turn == 1) return fmt::format("{} to move.", mover);
    return fmt::format("{} to place {}.", mover,
                       position.stones_left() == 2 ? "two stones" : "one stone");
  }
  if (position.result() == Result::Draw)
    return position.board().empty_points().empty() ? "The board is full: a draw." : "A draw.";
  if (const std::optional<float> lead = winning_margin(position))
    return fmt::format("{} wins by {}.", *lead > 0 ? "Black" : "White", std::abs(*lead));
  if (position.result() == Result::BlackWins) return "Black wins.";
  if (position.ended_by_foul()) {
    const Point foul = position.moves().back();
    return fmt::format("White wins: {} {}.", to_string(foul),
                       why_illegal(position.after_moves(position.move_count() - 1), foul));
  }
  return "White wins.";
}

}  // namespace tengen
