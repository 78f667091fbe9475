// Connect Four: a stone falls to the lowest empty point of its column, and four or more in a row
// win. A move may be written as its column's number.
#include "game/games/games.h"
#include "game/mechanics.h"
#include "game/notation.h"
#include "game/symmetry.h"
#include "support/error.h"

namespace tengen {
namespace {

class FallingStones final : public Mechanics {
 public:
  PointSet legal_moves(const Position& position) const override {
    return position.board().lowest_empty_points();
  }

  Verdict judge(const Position& position) const override {
    const Color mover = position.mover_of(position.move_count() - 1);
    if (position.board().completes_row(position.moves().back(), mover))
      return {win_for(mover), opposite(mover)};
    const bool is_full = position.stone_count() == position.rules().area();
    return {is_full ? Result::Draw : Result::Unfinished, opposite(mover)};
  }

  unsigned symmetries() const override { return 1U | 1U << Symmetry::kLeftToRight; }

  void check_setup(const Board& board, Color /*to_move*/) const override {
    for (const Point stone : board.occupied()) {
      if (stone.y() > 0 && board.is_empty({stone.x(), stone.y() - 1}))
        throw InputError("the stone on {} has none under it", to_string(stone));
    }
  }

  // For a full column it returns the top point, which is taken.
  Point aim(const Board& board, Point point) const override {
    int y = 0;
    while (y < board.rules().height - 1 && !board.is_empty({point.x(), y})) ++y;
    return {point.x(), y};
  }

  Point read_digit(const Board& board, int digit) const override {
    if (digit < 1 || digit > board.rules().width)
      throw InputError("there is no column {}; they run from 1 to {}", digit, board.rules().width);
    const Point move = aim(board, {digit - 1, 0});
    if (!board.is_empty(move)) throw InputError("column {} is full", digit);
    return move;
  }

  std::string why_illegal(const Board& board, Point point) const override {
    return "is in the air: a stone in that column falls to " + to_string(aim(board, point));
  }
};

}  // namespace

NamedGame games::connect4() {
  static const FallingStones mechanics;
  return {.name = "connect4",
          .title = "Connect Four",
          .summary = "Stones fall to the bottom of their column, and four in a row wins.",
          .rules = {.width = 7,
                    .height = 6,
                    .row_length = 4,
                    .stones_fall = true,
                    .mechanics = &mechanics},
          .look = Look::Holes,
          .preset = "connect4"};
}

}  // namespace tengen
