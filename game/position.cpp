#include "game/position.h"

#include "game/mechanics.h"

namespace tengen {

Position::Position(const Board& setup, Color to_move)
    : board_(setup), setup_stones_(setup.occupied().size()) {
  if (to_move == Color::White) {
    first_ply_ = 1;
  } else if (setup_stones_ > 0 && rules().stones_per_turn == 2) {
    first_ply_ = 3;
  }
  plan_turns();
  if (!rules().is_free()) rules().mechanics->check_setup(board_, to_move);
  if (board_.empty_points().empty()) result_ = Result::Draw;
  for (const Color color : {to_move, opposite(to_move)}) {
    for (const Point point : board_.stones(color)) {
      if (board_.completes_row(point, color)) result_ = win_for(color);
    }
  }
}

void Position::plan_turns() {
  movers_.fill(std::rotr<std::uint64_t>(
      rules().stones_per_turn == 1 ? 0xAAAA'AAAA'AAAA'AAAA : 0x6666'6666'6666'6666, first_ply_));
}

std::uint64_t Position::hidden_state() const {
  return rules().is_free() ? 0 : rules().mechanics->hidden_state(*this);
}

PointSet Position::forbidden_points() const {
  return rules().fouls != nullptr ? rules().fouls->forbidden_points(board_) : PointSet();
}

PointSet Position::legal_moves() const {
  if (!rules().is_free()) return rules().mechanics->legal_moves(*this);
  if (!rules().has_forbidden_points(to_move())) return board_.empty_points();
  const PointSet allowed = board_.empty_points() - forbidden_points();
  return allowed.empty() ? board_.empty_points() : allowed;
}

std::vector<Point> Position::winning_row() const {
  if (!is_over() || moves_.empty() || !rules().has_rows()) return {};
  const Point last = moves_.back();
  const Color color = mover_of(moves_.size() - 1);
  std::vector<Point> row;
  for (int direction = 0; direction < kDirections && row.empty(); ++direction) {
    if (board_.rows_through(last, color)[direction] == 0) continue;
    const Line line = Line::through(last, direction);
    const LineBits own = board_.view(line, color).own;
    int bit = line.bit_of(last);
    while ((own >> (bit - 1) & 1) != 0) --bit;
    for (; (own >> bit & 1) != 0; ++bit) row.push_back(line.point_at(bit));
  }
  return row;
}

bool Position::ended_by_foul() const {
  return rules().fouls != nullptr && result_ == Result::WhiteWins && !moves_.empty() &&
         mover_of(moves_.size() - 1) == Color::Black;
}

void Position::play(Point point) {
  assert((!is_over() || ended_by_foul()) && can_play(point));
  if (!rules().is_free()) return play_by_mechanics(point);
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

void Position::play_by_mechanics(Point point) {
  board_.put(point, to_move());
  moves_.push_back(point);
  const auto [result, next_mover] = rules().mechanics->judge(*this);
  result_ = result;
  if (next_mover != to_move())
    movers_[moves_.size() / 64] ^= std::uint64_t{1} << moves_.size() % 64;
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
