// Renju, and its forbidden points. Each function asks about a black stone on an empty point.
#include "game/board.h"
#include "game/games/games.h"

namespace tengen {
namespace {

constexpr int kFive = 5;

// What a black stone makes, judged from its four lines alone.
struct Made {
  bool five = false;
  bool overline = false;
  int fours = 0;
  int threes = 0;
  // For each direction, the points that would turn a three into a straight four.
  std::array<LineBits, kDirections> extensions{};

  bool forbidden_outright() const { return overline || fours >= 2; }
};

Made examine(const Board& board, Point point) {
  Made made;
  for (int direction = 0; direction < kDirections; ++direction) {
    const Line line = Line::through(point, direction);
    const int bit = line.bit_of(point);
    const LineView view = board.view(line, Color::Black).with_stone(bit);
    if (std::popcount(view.own) < 3) continue;
    const int run = run_through(view.own, bit);
    made.five |= run == kFive;
    made.overline |= run > kFive;
    // Two adjacent windows with equally many gaps share all their stones and are open at both
    // ends: with one gap each they are a straight four, with two a three.
    const auto windows = view.windows<2>();
    const LineBits fours = windows[1] & view.covering(bit);
    made.fours += std::popcount(fours) - std::popcount(fours & fours >> 1);
    const LineBits threes = windows[2] & view.covering(bit);
    for_each_bit(threes & threes >> 1, [&](int start) {
      made.extensions[direction] |= view.gaps_at(start) & view.gaps_at(start + 1);
    });
    if (made.extensions[direction] != 0) ++made.threes;
  }
  return made;
}

// `board` is changed on the way and restored.
bool has_two_real_threes(Board& board, Point point, const Made& made) {
  board.put(point, Color::Black);
  int real = 0;
  for (int direction = 0; direction < kDirections && real < 2; ++direction) {
    bool extends = false;
    for_each_bit(made.extensions[direction], [&](int bit) {
      if (extends) return;
      const Point extension = Line::through(point, direction).point_at(bit);
      const Made next = examine(board, extension);
      extends = !next.five && !next.forbidden_outright() &&
                (next.threes < 2 || !has_two_real_threes(board, extension, next));
    });
    if (extends) ++real;
  }
  board.remove(point, Color::Black);
  return real >= 2;
}

// An overline, two fours or two real threes, unless the stone makes exactly five. A three is real
// if some point turns it into a straight four, makes no five, and is not itself forbidden.
bool is_forbidden(const Board& board, Point point) {
  const Made made = examine(board, point);
  if (made.five) return false;
  if (made.forbidden_outright()) return true;
  if (made.threes < 2) return false;
  Board scratch = board;
  return has_two_real_threes(scratch, point, made);
}

// Whether the point would be forbidden if every three were real.
bool looks_forbidden(const Board& board, Point point) {
  const Made made = examine(board, point);
  return !made.five && (made.forbidden_outright() || made.threes >= 2);
}

PointSet forbidden_points(const Board& board) {
  // A forbidden point lies in windows with two stones on two lines, or on a line with four stones.
  PointSet seen;
  PointSet suspects;
  for (int direction = 0; direction < kDirections; ++direction) {
    for (int number = 0; number < kLinesPerDirection; ++number) {
      const Line line{direction, number};
      LineView view = board.view(line, Color::Black);
      const int stones = std::popcount(view.own);
      if (stones < 2) continue;
      view.exact = false;
      const auto windows = view.windows<3>();
      for_each_bit(view.gaps_in(windows[1] | windows[2] | windows[3]), [&](int bit) {
        const Point point = line.point_at(bit);
        if (stones >= 4 || seen.contains(point)) suspects.insert(point);
        seen.insert(point);
      });
    }
  }
  PointSet forbidden;
  for (const Point point : suspects) {
    if (is_forbidden(board, point)) forbidden.insert(point);
  }
  return forbidden;
}

std::string_view foul_name(const Board& board, Point point) {
  const Made made = examine(board, point);
  if (made.overline) return "an overline";
  return made.fours >= 2 ? "a double four" : "a double three";
}

constexpr Fouls kRenjuFouls = {is_forbidden, looks_forbidden, forbidden_points, foul_name};

}  // namespace

NamedGame games::renju() {
  return {"renju",
          "Renju",
          "Five wins, but Black may not make two threes, two fours or an overline.",
          {.overlines = Overlines::IgnoredForBlack, .opens_in_centre = true, .fouls = &kRenjuFouls},
          4};
}

}  // namespace tengen
