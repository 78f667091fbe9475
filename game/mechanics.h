// How a game goes, where that is other than a stone on any empty point until there is a row.
#pragma once

#include <string>

#include "game/position.h"

namespace tengen {

// Any thread may call anything.
class Mechanics {
 public:
  struct Verdict {
    Result result;
    Color next_mover;
  };

  virtual ~Mechanics() = default;

  // Empty points, and at least one while the game goes on.
  virtual PointSet legal_moves(const Position& position) const = 0;

  // Of a position whose last stone has just been placed. It does not know its result or turn yet.
  virtual Verdict judge(const Position& position) const = 0;

  // A bit for each of the numbers in symmetry.h that holds.
  virtual unsigned symmetries() const = 0;

  // An InputError if a game cannot start from these stones.
  virtual void check_setup(const Board& board, Color to_move) const = 0;

  // Tells apart positions that have the same stones and side to move. It is 0 if there are none.
  virtual std::uint64_t hidden_state(const Position& /*position*/) const { return 0; }

  // The move that a person means by pointing there.
  virtual Point aim(const Board& /*board*/, Point point) const { return point; }

  // The move that a digit stands for, in a game with `Rules::stones_fall`. A bad one is an
  // InputError.
  virtual Point read_digit(const Board& /*board*/, int /*digit*/) const { return {}; }

  // Follows the name of an empty point that is no legal move.
  virtual std::string objection(const Board& /*board*/, Point /*point*/) const {
    return "is not a legal move";
  }
};

}  // namespace tengen
