#include "search/classic/turns.h"

#include <algorithm>

namespace tengen {
namespace {

struct RankedPoint {
  int urgency;
  Point point;

  auto operator<=>(const RankedPoint&) const = default;
};
using RankedPoints = InlineVector<RankedPoint, kMaxPoints>;

// The most urgent points come first.
void list_points(const ShapeBoard& board, const Assessment& assessment, int breadth,
                 RankedPoints& points) {
  const Position& position = board.position();
  for (const Point point : moves_near_stones(position, assessment)) {
    points.push_back({board.urgency(point), point});
  }
  const bool narrowed = assessment.moves != position.board().empty_points();
  const int kept = narrowed ? points.size() : std::min(breadth, points.size());
  std::ranges::partial_sort(points, points.begin() + kept, std::greater());
  points.truncate(kept);
}

void list_pairs(ShapeBoard& board, const Assessment& assessment, int breadth,
                std::vector<RankedTurn>& turns) {
  RankedPoints firsts;
  list_points(board, assessment, breadth, firsts);
  for (int place = 0; place < firsts.size(); ++place) {
    const auto [urgency, first] = firsts[place];
    board.play(first);
    if (board.position().is_over()) {
      turns.push_back({{first, Point()}, urgency});
    } else {
      // The less urgent the first stone, the fewer partners it gets.
      RankedPoints seconds;
      list_points(board, assess(board.position()), std::max(breadth - place, 2), seconds);
      for (const RankedPoint& second : seconds) {
        const Turn turn{std::min(first, second.point), std::max(first, second.point)};
        if (std::ranges::find(turns, turn, &RankedTurn::turn) != turns.end()) continue;
        turns.push_back({turn, urgency + second.urgency});
      }
    }
    board.undo();
  }
}

Point most_urgent_point(const ShapeBoard& board) {
  RankedPoints points;
  list_points(board, assess(board.position()), 1, points);
  return points[0].point;
}

}  // namespace

PointSet moves_near_stones(const Position& position, const Assessment& assessment) {
  if (assessment.forced || assessment.proof.is_known() || !position.rules().is_free())
    return assessment.moves;
  PointSet near = position.board().occupied().grown(2) & assessment.moves;
  if (position.stone_count() == 0) near.insert(position.rules().centre());
  return near.empty() ? assessment.moves : near;
}

void list_turns(ShapeBoard& board, const Assessment& assessment, int breadth,
                std::vector<RankedTurn>& turns) {
  turns.clear();
  if (board.position().stones_left() == 2) {
    list_pairs(board, assessment, breadth, turns);
    return;
  }
  for (const Point point : moves_near_stones(board.position(), assessment)) {
    turns.push_back({{point, Point()}, board.urgency(point)});
  }
}

Turn most_urgent_turn(ShapeBoard& board) {
  Turn turn{most_urgent_point(board), Point()};
  if (board.position().stones_left() == 2) {
    board.play(turn.first);
    if (!board.position().is_over()) turn.second = most_urgent_point(board);
    board.undo();
  }
  return turn;
}

}  // namespace tengen
