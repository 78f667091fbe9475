#include "search/classic/simple_players.h"

#include "search/classic/turns.h"

namespace tengen {

Decision RandomPlayer::decide(const Position& position, const Limits& /*limits*/,
                              const std::stop_token& /*stop*/) {
  Position current = position;
  Decision decision;
  while (!current.is_over() && current.to_move() == position.to_move()) {
    const PointSet moves = current.legal_moves();
    decision.turn.push_back(moves.nth(random_.below(moves.size())));
    current.play(decision.turn.back());
  }
  return decision;
}

Decision GreedyPlayer::decide(const Position& position, const Limits& /*limits*/,
                              const std::stop_token& /*stop*/) {
  board_.set(position);
  return {.turn = most_urgent_turn(board_).points()};
}

}  // namespace tengen
