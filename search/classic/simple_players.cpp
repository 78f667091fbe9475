#include "search/classic/simple_players.h"

#include "search/classic/turns.h"

namespace tengen {
namespace {

// Each stone is on one of the `preferred` points if that is legal, and otherwise anywhere.
Decision random_turn(Position position, const PointSet& preferred, Random& random) {
  Decision decision;
  for (int stones = position.stones_left(); stones > 0 && !position.is_over(); --stones) {
    PointSet moves = position.legal_moves();
    if (!(moves & preferred).empty()) moves = moves & preferred;
    decision.turn.push_back(moves.nth(random.below(moves.size())));
    position.play(decision.turn.back());
  }
  return decision;
}

}  // namespace

Decision RandomPlayer::decide(const Position& position, const Limits& /*limits*/,
                              const std::stop_token& /*stop*/) {
  return random_turn(position, {}, random_);
}

Decision GreedyPlayer::decide(const Position& position, const Limits& /*limits*/,
                              const std::stop_token& /*stop*/) {
  if (position.stone_count() > 0 && random_.chance(slips_) && !assess(position).proof.is_win())
    return random_turn(position, position.board().occupied().grown(1), random_);
  board_.set(position);
  return {.turn = most_urgent_turn(board_).points()};
}

}  // namespace tengen
