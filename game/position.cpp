#include "game/position.h"

#include <algorithm>

#include "game/mechanics.h"
#include "game/notation.h"
#include "support/error.h"
#include "support/random.h"

namespace tengen {
namespace {

void check_supported(const Board& board) {
  for (const Point stone : board.occupied()) {
    if (stone.y() > 0 && board.is_empty({stone.x(), stone.y() - 1}))
      throw InputError("the stone on {} has none under it", to_string(stone));
  }
}

}  // namespace

Position::Position(const Rules& rules) : board_(rules) {
  plan_turns();
  if (rules.has_mechanics()) enter(rules.mechanics->start(rules));
}

Position::Position(const Board& setup, Color to_move)
    : board_(setup), setup_stones_(setup.occupied().size()) {
  if (to_move == Color::White) {
    first_ply_ = 1;
  } else if (setup_stones_ > 0 && rules().stones_per_turn == 2) {
    first_ply_ = 3;
  }
  plan_turns();
  if (rules().has_mechanics()) {
    GameState start = rules().mechanics->start(rules());
    const std::array stones = {setup.stones(Color::Black), setup.stones(Color::White)};
    has_setup_ = stones != start.stones || to_move != start.to_move;
    if (has_setup_) rules().mechanics->check_setup(setup);
    if (!has_setup_) setup_stones_ = 0;
    start.stones = stones;
    start.to_move = to_move;
    enter(start);
    return;
  }
  has_setup_ = setup_stones_ > 0 || first_ply_ > 0;
  if (rules().stones_fall) check_supported(board_);
  if (board_.empty_points().empty()) result_ = Result::Draw;
  for (const Color color : {to_move, opposite(to_move)}) {
    for (const Point point : board_.stones(color)) {
      if (board_.completes_row(point, color)) result_ = win_for(color);
    }
  }
}

Position Position::restarted(Color to_move) const {
  Position next(board_, to_move);
  if (rules().has_mechanics() && rules().mechanics->traits.repetition == Repetition::Forbidden) {
    GameState start = next.state();
    start.history = state().history;
    rules().mechanics->carry_over(state(), start);
    next.states_.clear();
    next.repetition_keys_ = repetition_keys_;
    next.enter(start);
  }
  return next;
}

void Position::plan_turns() {
  movers_.fill(std::rotr<std::uint64_t>(
      rules().stones_per_turn == 1 ? 0xAAAA'AAAA'AAAA'AAAA : 0x6666'6666'6666'6666, first_ply_));
}

bool Position::has_occurred(std::uint64_t board_hash) const {
  return std::ranges::count(repetition_keys_, board_hash) > 0;
}

PointSet Position::forbidden_points() const {
  return rules().fouls != nullptr ? rules().fouls->forbidden_points(board_) : PointSet();
}

PointSet Position::legal_moves() const {
  if (rules().has_mechanics()) return state().legal;
  if (rules().stones_fall) return board_.lowest_empty_points();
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
  if (rules().has_mechanics()) return play_by_mechanics(point);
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

void Position::play_by_mechanics(Point move) {
  GameState next = state();
  rules().mechanics->apply(rules(), move, next);
  moves_.push_back(move);
  enter(next);
}

// Makes `next` the state, and fills in what the mechanics leave to the position.
void Position::enter(const GameState& next) {
  const Mechanics& mechanics = *rules().mechanics;
  GameState& entered = states_.emplace_back(next);
  board_.replace_stones(entered.stones);
  if (entered.to_move != to_move())
    movers_[moves_.size() / 64] ^= std::uint64_t{1} << moves_.size() % 64;

  const Repetition repetition = mechanics.traits.repetition;
  const std::uint64_t key =
      repetition == Repetition::Forbidden ? board_.hash() : hash_without_history();
  repetition_keys_.push_back(key);
  // Both rules depend on which positions have occurred, but not on their order.
  if (repetition != Repetition::Allowed) entered.history += scramble(key + 1);
  // With the number of moves in the hash, a search's graph has no cycles.
  entered.hash = hash_without_history() + scramble(moves_.size()) + entered.history;

  result_ = entered.result;
  if (!is_over() && repetition == Repetition::ThirdDraws &&
      std::ranges::count(repetition_keys_, key) == 3)
    result_ = Result::Draw;
  entered.legal = is_over() ? PointSet() : mechanics.legal_moves(*this);
  if (!is_over() && (entered.legal.empty() || moves_.size() == kMostMoves)) {
    result_ = mechanics.final_result(*this);
    entered.legal = {};
  }
  // A game may end because of its last move, in a position that another order leaves open.
  entered.hash += scramble(kGoldenGamma * static_cast<std::uint64_t>(result_));
}

void Position::undo() {
  const Point point = moves_.back();
  moves_.pop_back();
  result_ = Result::Unfinished;
  if (!rules().has_mechanics()) return board_.remove(point, to_move());
  states_.pop_back();
  repetition_keys_.pop_back();
  board_.replace_stones(state().stones);
}

Position Position::after_moves(int count) const {
  Position earlier = *this;
  while (earlier.move_count() > count) earlier.undo();
  return earlier;
}

}  // namespace tengen
