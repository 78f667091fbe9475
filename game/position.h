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
  explicit Position(const Rules& rules) : board_(rules) { plan_turns(); }
  // Starts from set-up stones, with `to_move` at the beginning of a turn. Stones that the
  // game cannot start from are an InputError.
  Position(const Board& setup, Color to_move);

  const Rules& rules() const { return board_.rules(); }
  const Board& board() const { return board_; }
  // The moves since the start or the set-up.
  std::span<const Point> moves() const { return {moves_.begin(), moves_.end()}; }
  std::vector<Point> move_list(int first = 0) const {
    return {moves_.begin() + first, moves_.end()};
  }
  int move_count() const { return moves_.size(); }
  int stone_count() const { return setup_stones_ + moves_.size(); }
  bool has_setup() const { return setup_stones_ > 0 || first_ply_ > 0; }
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

  std::uint64_t hash() const {
    return board_.hash() + static_cast<std::uint64_t>(2 * stones_left() + index_of(to_move())) +
           (rules().is_free() ? 0 : hidden_state());
  }
  // What the hash needs besides the stones and the turn; 0 in most games.
  std::uint64_t hidden_state() const;

  // Whether the side to move would lose by playing on this empty point.
  bool is_forbidden(Point point) const { return board_.is_forbidden(point, to_move()); }
  // The points that Black may not play, whoever is to move.
  PointSet forbidden_points() const;
  // Leaves out forbidden points, unless there are no others and Black has to take one.
  PointSet legal_moves() const;
  // Whether a stone can go there at all: a legal move, or a forbidden point.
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
  void plan_turns();
  void play_by_mechanics(Point point);

  Board board_;
  InlineVector<Point, kMaxPoints> moves_;
  int setup_stones_ = 0;
  // Where in the cycle of turns the first move falls.
  int first_ply_ = 0;
  // A bit for each move, which is set if it is White's.
  std::array<std::uint64_t, kMaxPoints / 64 + 1> movers_{};
  Result result_ = Result::Unfinished;
};

}  // namespace tengen
