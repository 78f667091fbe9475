#include "game/mechanics.h"

#include "game/games/games.h"
#include "support/error.h"

namespace tengen {

Result Mechanics::final_result(const Position& position) const {
  const float black_lead = lead(position).value_or(0);
  if (black_lead == 0) return Result::Draw;
  return black_lead > 0 ? Result::BlackWins : Result::WhiteWins;
}

void Mechanics::check_setup(const Board& board) const {
  const Rules& rules = board.rules();
  throw InputError("{} starts from {}, with Black to move", game_of(rules).title,
                   start(rules).stones == GameState().stones ? "the empty board" : "one position");
}

PointSet playout_moves(const Position& position) {
  PointSet moves = position.rules().mechanics->sensible_moves(position);
  if (moves.first() != kPassMove) moves.erase(kPassMove);
  return moves;
}

}  // namespace tengen
