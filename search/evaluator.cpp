#include "search/evaluator.h"

#include "game/mechanics.h"

namespace tengen {

Observation observe(const Position& position) {
  const Rules& rules = position.rules();
  const Board& board = position.board();
  const Color mover = position.to_move();
  const bool second_phase = rules.stones_per_turn == 2 ? position.stones_left() == 1
                                                       : has_phases(rules) && mover == Color::White;
  Observation seen{
      board.stones(mover), board.stones(opposite(mover)),
      rules.is_free() ? position.forbidden_points() : board.empty_points() - position.legal_moves(),
      second_phase ? 1 : 0, !rules.has_forbidden_points(opposite(mover))};
  if (!rules.has_mechanics()) return seen;
  if (rules.moves_pieces()) seen.forbidden = {};
  seen.legal = position.legal_moves();
  seen.extra.resize(rules.extra_planes);
  rules.mechanics->fill_planes(position, seen.extra);
  return seen;
}

}  // namespace tengen
