// A proven result, as in MCTS-Solver, with an upper bound on the stones until the game ends.
#pragma once

#include <cstdint>

#include "game/position.h"

namespace tengen {

class Proof {
 public:
  // Nothing is proven.
  constexpr Proof() = default;
  static constexpr Proof win(int stones) { return Proof(kDecided - stones); }
  static constexpr Proof loss(int stones) { return Proof(stones - kDecided); }
  static constexpr Proof draw() { return Proof(1); }
  // The result for the side to move, which is unknown while the game is not over.
  static Proof of_result(const Position& position) {
    if (!position.is_over()) return {};
    if (position.result() == Result::Draw) return draw();
    return position.result() == win_for(position.to_move()) ? win(0) : loss(0);
  }

  constexpr bool is_known() const { return rank_ != 0; }
  constexpr bool is_win() const { return rank_ > 1; }
  constexpr bool is_loss() const { return rank_ < 0; }
  constexpr bool is_draw() const { return rank_ == 1; }
  constexpr bool is_decisive() const { return is_win() || is_loss(); }
  // The proof must be decisive, and be for `mover`.
  constexpr Color winner(Color mover) const { return is_win() ? mover : opposite(mover); }
  // The distance to the win, in both sides' stones. The proof must be decisive.
  constexpr int stones() const { return kDecided - (rank_ < 0 ? -rank_ : rank_); }
  constexpr float value() const {
    return static_cast<float>(static_cast<int>(is_win()) - static_cast<int>(is_loss()));
  }

  // The same result for the player of the stone that led here.
  constexpr Proof one_stone_earlier(bool same_side) const {
    if (!is_decisive()) return *this;
    return is_win() == same_side ? win(stones() + 1) : loss(stones() + 1);
  }

  // Better is greater: short losses, long losses, unknown, draws, long wins, short wins.
  constexpr auto operator<=>(const Proof&) const = default;

 private:
  static constexpr int kDecided = 1000;
  constexpr explicit Proof(int rank) : rank_(static_cast<std::int16_t>(rank)) {}
  std::int16_t rank_ = 0;
};

// How hard the prover is to look for a win of the side to move. Few positions hold one, so it gives
// up once the proof number passes `patience` times the square root of its nodes so far.
struct ProofAttempt {
  std::int64_t nodes = 0;
  float patience = 0;
  // The nodes that earlier attempts on this position were given.
  std::int64_t earlier_nodes = 0;
};

}  // namespace tengen
