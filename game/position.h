// A game in progress: the board, whose stone is next, the moves so far and the result.
// One move is one stone, so a Connect6 turn is two moves by the same side.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "game/board.h"
#include "support/inline_vector.h"

namespace tengen {

enum class Result : std::uint8_t { Unfinished, BlackWins, WhiteWins, Draw };

constexpr Result win_for(Color color) {
  return color == Color::Black ? Result::BlackWins : Result::WhiteWins;
}

// 1 for a win, -1 for a loss, otherwise 0.
constexpr int value_for(Color color, Result result) {
  return static_cast<int>(result == win_for(color)) -
         static_cast<int>(result == win_for(opposite(color)));
}

class Position {
 public:
  explicit Position(const Rules& rules) : board_(rules) {}
  // Starts from set-up stones, with `to_move` at the beginning of a turn.
  Position(const Board& setup, Color to_move);

  const Rules& rules() const { return board_.rules(); }
  const Board& board() const { return board_; }
  // The moves since the start or the set-up.
  std::span<const Point> moves() const { return {moves_.begin(), moves_.end()}; }
  int move_count() const { return moves_.size(); }
  int stone_count() const { return setup_stones_ + moves_.size(); }
  bool has_setup() const { return setup_stones_ > 0 || first_ply_ > 0; }
  Result result() const { return result_; }
  bool is_over() const { return result_ != Result::Unfinished; }

  // Who played, or will play, move number `index`, counted from 0.
  Color mover_of(int index) const {
    const int ply = first_ply_ + index;
    return static_cast<Color>((rules().stones_per_turn == 1 ? ply : (ply + 1) / 2) & 1);
  }
  Color to_move() const { return mover_of(moves_.size()); }
  // Nobody's once the game is over.
  bool is_turn_of(Color color) const { return !is_over() && to_move() == color; }
  // The stones that the side to move has yet to place in this turn.
  int stones_left() const {
    return rules().stones_per_turn == 1 ? 1 : 1 + ((first_ply_ + moves_.size()) & 1);
  }
  std::uint64_t hash() const {
    return board_.hash() + static_cast<std::uint64_t>(2 * stones_left() + index_of(to_move()));
  }

  // Whether the side to move would lose by playing on this empty point.
  bool is_forbidden(Point point) const;
  // The points that Black may not play, whoever is to move.
  PointSet forbidden_points() const;
  // The empty points that are not forbidden. If there are none, Black has to take a forbidden one.
  PointSet legal_moves() const;
  // The stones of the row that won, if one did.
  std::vector<Point> winning_row() const;

  // Whether the game is over because the last stone was forbidden.
  bool ended_by_foul() const;

  // `point` must be empty and the game not over. A forbidden point loses the game; but play may go
  // on after one, as it does in Renju when White does not claim the win.
  void play(Point point);
  void undo();
  // The position after only the first `count` moves.
  Position after_moves(int count) const;

 private:
  Board board_;
  InlineVector<Point, kMaxPoints> moves_;
  int setup_stones_ = 0;
  // Where in the cycle of turns the first move falls.
  int first_ply_ = 0;
  Result result_ = Result::Unfinished;
};

}  // namespace tengen
