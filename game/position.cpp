#include "game/position.h"

#include "game/renju.h"

namespace tengen {

Position::Position(const Board& setup, Color to_move)
    : board_(setup), setup_stones_(setup.occupied().size()) {
  if (to_move == Color::White) {
    first_ply_ = 1;
  } else if (setup_stones_ > 0 && rules().stones_per_turn == 2) {
    first_ply_ = 3;
  }
  if (board_.empty_points().empty()) result_ = Result::Draw;
  for (const Color color : {to_move, opposite(to_move)}) {
    for (const Point point : board_.stones(color)) {
      if (board_.completes_row(point, color)) result_ = win_for(color);
    }
  }
}

bool Position::is_forbidden(Point point) const {
  return rules().has_forbidden_points(to_move()) && renju::is_forbidden(board_, point);
}

PointSet Position::forbidden_points() const {
  return rules().has_forbidden_points(Color::Black) ? renju::forbidden_points(board_) : PointSet();
}

PointSet Position::legal_moves() const {
  if (!rules().has_forbidden_points(to_move())) return board_.empty_points();
  const PointSet allowed = board_.empty_points() - forbidden_points();
  return allowed.empty() ? board_.empty_points() : allowed;
}

std::vector<Point> Position::winning_row() const {
  if (!is_over() || moves_.empty()) return {};
  const Point last = moves_.back();
  const Color color = mover_of(moves_.size() - 1);
  std::vector<Point> row;
  for (int direction = 0; direction < kDirections && row.empty(); ++direction) {
    if (!board_.completes_row(last, color, direction)) continue;
    const Line line = Line::through(last, direction);
    const LineBits own = board_.view(line, color).own;
    int bit = line.bit_of(last);
    while ((own >> (bit - 1) & 1) != 0) --bit;
    for (; (own >> bit & 1) != 0; ++bit) row.push_back(line.point_at(bit));
  }
  return row;
}

bool Position::ended_by_foul() const {
  return result_ == Result::WhiteWins && !moves_.empty() &&
         mover_of(moves_.size() - 1) == Color::Black;
}

void Position::play(Point point) {
  assert((!is_over() || ended_by_foul()) && board_.is_empty(point));
  const Color mover = to_move();
  if (board_.completes_row(point, mover)) {
    result_ = win_for(mover);
  } else if (is_forbidden(point)) {
    result_ = win_for(opposite(mover));
  } else if (stone_count() + 1 == rules().area()) {
    result_ = Result::Draw;
  } else {
    result_ = Result::Unfinished;
  }
  board_.put(point, mover);
  moves_.push_back(point);
}

void Position::undo() {
  const Point point = moves_.back();
  moves_.pop_back();
  board_.remove(point, to_move());
  result_ = Result::Unfinished;
}

Position Position::after_moves(int count) const {
  Position earlier = *this;
  while (earlier.move_count() > count) earlier.undo();
  return earlier;
}

}  // namespace tengen
