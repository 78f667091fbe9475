// The interface for rules that go beyond placing stones on any empty point until there is a row.
#pragma once

#include <string>

#include "game/position.h"

namespace tengen {

// All methods are thread-safe.
class Mechanics {
 public:
  struct Verdict {
    Result result;
    Color next_mover;
  };

  virtual ~Mechanics() = default;

  // Returns only empty points, and at least one unless the game is over.
  virtual PointSet legal_moves(const Position& position) const = 0;

  // Judges a position whose last stone has just been placed. Its result and turn are not set yet.
  virtual Verdict judge(const Position& position) const = 0;

  // Returns a bit for each symmetry that holds, numbered as in symmetry.h.
  virtual unsigned symmetries() const = 0;

  // Throws an InputError if a game cannot start from these stones.
  virtual void check_setup(const Board& board, Color to_move) const = 0;

  // Tells apart positions that have the same stones and side to move. It is 0 if there are none.
  virtual std::uint64_t hidden_state(const Position& /*position*/) const { return 0; }

  // The move that a person means by clicking on `point`.
  virtual Point aim(const Board& /*board*/, Point point) const { return point; }

  // The move that a digit stands for where stones fall. A bad digit is an InputError.
  virtual Point read_digit(const Board& /*board*/, int /*digit*/) const { return {}; }

  // Says why an empty point is illegal, in words that follow the point's name.
  virtual std::string why_illegal(const Board& /*board*/, Point /*point*/) const {
    return "is not a legal move";
  }
};

}  // namespace tengen
