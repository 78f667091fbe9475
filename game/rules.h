// The one value that tells all the games apart. Search, nets and self-play know no game by name:
// they ask its Rules, or the Board and the Position that follow them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "game/point.h"

namespace tengen {

class Board;
class Mechanics;

// What an overline, a row that is longer than it need be, counts for.
enum class Overlines : std::uint8_t { Win, Ignored, IgnoredForBlack };

// Renju's forbidden points: empty points on which a black stone loses the game.
struct Fouls {
  bool (*is_forbidden)(const Board&, Point);
  // A quick test: where it says no, the point stays allowed wherever White plays.
  bool (*looks_forbidden)(const Board&, Point);
  PointSet (*forbidden_points)(const Board&);
  // What a stone on a forbidden point makes, such as "an overline".
  std::string_view (*name)(const Board&, Point);
};

// How far a move takes a piece. A move with no displacement places one.
struct Displacement {
  int x = 0;
  int y = 0;

  bool operator==(const Displacement&) const = default;
};

inline constexpr int kMostExtraPlanes = 8;

struct Rules {
  int width = 15;
  int height = 15;
  // The row length is 0 in a game that is not about rows.
  int row_length = 5;
  // The first turn of a game is always one stone.
  int stones_per_turn = 1;
  Overlines overlines = Overlines::Win;
  // Whether a row of just that length does nothing if both its ends touch the opponent's stones.
  bool ends_block = false;
  // Whether the legal points are the lowest empty one of each column.
  bool stones_fall = false;
  // Whether the first stone goes in the centre by custom. The rules do not enforce it.
  bool opens_in_centre = false;
  const Fouls* fouls = nullptr;

  // Without mechanics, stones stay where they are placed, turns alternate, and the first row wins.
  // The remaining fields are for games with mechanics, which have no rows.
  const Mechanics* mechanics = nullptr;
  // In a game whose pieces move, the policy has a plane for each of these.
  const std::vector<Displacement>* displacements = nullptr;
  bool has_pass = false;
  // Whether row 1 is drawn at the top.
  bool rows_from_top = false;
  // The input planes that the game gives a net, besides the stones, the illegal points and the
  // turn.
  std::uint8_t extra_planes = 0;
  // The points that White gets in Go.
  float komi = 0;

  int area() const { return width * height; }
  bool contains(int x, int y) const { return x >= 0 && x < width && y >= 0 && y < height; }
  Point centre() const { return {width / 2, height / 2}; }
  // A point's place in a dense array of area() entries.
  int cell(Point point) const { return point.y() * width + point.x(); }

  bool has_rows() const { return row_length > 0; }
  bool has_mechanics() const { return mechanics != nullptr; }
  bool moves_pieces() const { return displacements != nullptr; }
  // Whether any empty point may be played, so that good moves are near the stones on the board.
  bool is_free() const { return !has_mechanics() && !stones_fall; }
  bool has_forbidden_points(Color color) const { return fouls != nullptr && color == Color::Black; }
  bool needs_exact_row(Color color) const {
    return overlines == Overlines::Ignored ||
           (overlines == Overlines::IgnoredForBlack && color == Color::Black);
  }

  // These rules on the board of `other`. Unlike `resized`, it does not check the size.
  Rules on_board_of(const Rules& other) const {
    Rules moved = *this;
    moved.width = other.width;
    moved.height = other.height;
    return moved;
  }
  // Whether the two differ in nothing but the board's size and the komi.
  bool same_game(const Rules& other) const {
    Rules moved = on_board_of(other);
    moved.komi = other.komi;
    return moved == other;
  }
  bool operator==(const Rules&) const = default;
};

// Reads `gomoku`, `renju:20`, `connect6:15x12`, `mnk:6x5x4`, `go:9:6.5` and the like. It never
// loads a plugin.
Rules parse_rules(std::string_view text);

// The shortest name that parse_rules turns back into `rules`.
std::string to_string(const Rules& rules);

// `rules` on another board. A size that cannot be played is an InputError.
Rules resized(Rules rules, int width, int height);

// `rules` with the komi that `text` gives. A game without komi is an InputError.
Rules with_komi(Rules rules, std::string_view text);

}  // namespace tengen
