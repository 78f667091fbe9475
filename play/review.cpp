#include "play/review.h"

#include <algorithm>

#include "support/error.h"

namespace tengen {
namespace {

// The chance of the side to move, and its best turn.
std::pair<float, std::vector<Point>> judge(const Position& position, Player& player,
                                           const Limits& limits, const std::stop_token& stop) {
  if (position.is_over()) return {(Proof::of_result(position).value() + 1) / 2, {}};
  Decision decision = player.decide(position, limits, stop);
  if (!decision.value) {
    throw InputError(
        "this player does not judge positions; review with a net, alphabeta, uct or perfect");
  }
  return {(*decision.value + 1) / 2, std::move(decision.turn)};
}

}  // namespace

void review_backwards(Position game, Player& player, const Limits& limits,
                      const std::stop_token& stop,
                      const std::function<void(const ReviewedMove&)>& visit) {
  // Backwards, so that each search starts with what the later ones have found.
  float chance = judge(game, player, limits, stop).first;
  for (int index = game.move_count() - 1; index >= 0; --index) {
    const Point move = game.moves().back();
    const float after = game.to_move() == game.mover_of(index) ? chance : 1 - chance;
    game.undo();
    const auto [before, turn] = judge(game, player, limits, stop);
    if (stop.stop_requested()) return;
    // Either stone of the best turn may come first.
    visit({index + 1, move, game.to_move(),
           std::ranges::count(turn, move) > 0 ? move : turn.front(), before, after});
    chance = before;
  }
}

std::vector<ReviewedMove> review_game(const Position& game, Player& player, const Limits& limits) {
  std::vector<ReviewedMove> moves(game.move_count());
  review_backwards(game, player, limits, {},
                   [&](const ReviewedMove& move) { moves[move.number - 1] = move; });
  return moves;
}

}  // namespace tengen
