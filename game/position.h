// A game in progress: the board, who moves next, the moves so far and the result. A Connect6 turn
// is two moves by the same side.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "game/board.h"
#include "game/game_state.h"
#include "game/moves.h"
#include "support/inline_vector.h"

namespace tengen {

class Position {
 public:
  explicit Position(const Rules& rules);
  // Starts from set-up stones, with `to_move` at the beginning of a turn. Stones that the
  // game cannot start from are an InputError.
  Position(const Board& setup, Color to_move);

  // The same stones as a set-up, with that side to move. Under superko the earlier boards stay
  // forbidden.
  Position restarted(Color to_move) const;

  const Rules& rules() const { return board_.rules(); }
  const Board& board() const { return board_; }
  // The moves since the start or the set-up.
  std::span<const Point> moves() const { return {moves_.begin(), moves_.end()}; }
  std::vector<Point> move_list(int first = 0) const {
    return {moves_.begin() + first, moves_.end()};
  }
  int move_count() const { return moves_.size(); }
  // The set-up stones and the moves together.
  int stone_count() const { return setup_stones_ + moves_.size(); }
  bool has_setup() const { return has_setup_; }
  Result result() const { return result_; }
  bool is_over() const { return result_ != Result::Unfinished; }

  // Who played, or will play, move number `index`, counted from 0. Beyond the next move, that is
  // sure only in a game without mechanics.
  Color mover_of(int index) const {
    const auto bit = static_cast<unsigned>(index);
    return static_cast<Color>(movers_[bit / 64] >> bit % 64 & 1);
  }
  Color to_move() const { return mover_of(moves_.size()); }
  // It is nobody's turn once the game is over.
  bool is_turn_of(Color color) const { return !is_over() && to_move() == color; }
  // The stones that the side to move has yet to place in this turn.
  int stones_left() const {
    return rules().stones_per_turn == 1 ? 1 : 1 + ((first_ply_ + moves_.size()) & 1);
  }
  // Whether the turn that was being played in `earlier` has stones left. A side that moves again
  // by its game's mechanics has a new turn.
  bool is_in_turn_of(const Position& earlier) const {
    return !is_over() && move_count() < earlier.move_count() + earlier.stones_left();
  }

  // Positions with the same hash have the same future, and no line of play leads from one to the
  // other. So a table of results needs no care for repetitions or for history.
  std::uint64_t hash() const {
    return rules().has_mechanics() ? state().hash : hash_of_stones_and_turn();
  }
  // A hash that does not depend on how the position was reached.
  std::uint64_t hash_without_history() const {
    return hash_of_stones_and_turn() + (rules().has_mechanics() ? state().key : 0);
  }

  // These three are for a game with mechanics.
  const GameState& state() const { return states_.back(); }
  // Where repetitions are forbidden, whether a board with this hash has occurred.
  bool has_occurred(std::uint64_t board_hash) const;
  bool must_pass() const {
    return rules().has_pass && !is_over() && state().legal == PointSet::of(kPassMove);
  }

  // Whether the side to move would lose by playing on this empty point.
  bool is_forbidden(Point point) const { return board_.is_forbidden(point, to_move()); }
  // The points that Black may not play, whoever is to move.
  PointSet forbidden_points() const;
  // Leaves out forbidden points, unless there are no others and Black has to take one.
  PointSet legal_moves() const;
  // Whether the move can be made at all: it is legal, or on a forbidden point.
  bool can_play(Point point) const {
    return rules().is_free() ? board_.is_empty(point) : legal_moves().contains(point);
  }
  // The stones of the row that won, if one did.
  std::vector<Point> winning_row() const;

  // Whether the game is over because the last stone was forbidden.
  bool ended_by_foul() const;

  // `can_play` must hold, and the game not be over. A forbidden point loses the game; but play may
  // continue after one, as it does in Renju when White does not claim the win.
  void play(Point point);
  void undo();
  // The position after only the first `count` moves.
  Position after_moves(int count) const;

 private:
  std::uint64_t hash_of_stones_and_turn() const {
    return board_.hash() + static_cast<std::uint64_t>(2 * stones_left() + index_of(to_move()));
  }
  void plan_turns();
  void play_by_mechanics(Point move);
  void enter(const GameState& next);

  Board board_;
  InlineVector<Point, kMostMoves> moves_;
  int setup_stones_ = 0;
  // Where in the cycle of turns the first move falls.
  int first_ply_ = 0;
  // A bit for each move, which is set if it is White's.
  std::array<std::uint64_t, kMostMoves / 64 + 1> movers_{};
  Result result_ = Result::Unfinished;
  bool has_setup_ = false;
  // In a game with mechanics, these have an entry for the start and for each move. The keys are
  // what the game's rule of repetition compares.
  std::vector<GameState> states_;
  std::vector<std::uint64_t> repetition_keys_;
};

}  // namespace tengen
