// The interface of any game that is not about rows. Such a game has its own start and state, and
// applies its own moves. A Position undoes them, and takes care of repetitions.
#pragma once

#include <string>

#include "game/position.h"

namespace tengen {

enum class Repetition : std::uint8_t {
  Allowed,
  // The game is drawn when a position occurs for the third time.
  ThirdDraws,
  // Positional superko: `legal_moves` leaves out those that lead to a board that has occurred.
  Forbidden,
};

// All methods are thread-safe.
class Mechanics {
 public:
  struct Traits {
    // A bit for each symmetry that holds, numbered as in symmetry.h. The start must have them too.
    unsigned symmetries = 1;
    Repetition repetition = Repetition::Allowed;
    // Whether stones mean the same for both sides, which they do not if the sides have directions.
    bool sides_are_alike = false;
    // Whether each move adds one stone and changes nothing else.
    bool stones_stay = false;
    // Whether every move but a pass fills a point for good, and `lead` is a whole number that
    // decides the game. An endgame's exact score can then be found.
    bool fills_board = false;
    // Whether the rules are in Python, where a move takes tens of times as long.
    bool is_in_python = false;
  };

  explicit Mechanics(const Traits& own) : traits(own) {}
  virtual ~Mechanics() = default;

  // Black moves first.
  virtual GameState start(const Rules& rules) const = 0;
  // Plays a legal move. It sets the result only if the move ends the game at once.
  virtual void apply(const Rules& rules, Point move, GameState& state) const = 0;
  // The game ends if there are none. It is called once for each position.
  virtual PointSet legal_moves(const Position& position) const = 0;
  // The result when there is no legal move, or after kMostMoves. By default `lead` decides it.
  virtual Result final_result(const Position& position) const;

  // Both throw an InputError if the game cannot be played so.
  virtual void check_size(int /*width*/, int /*height*/) const {}
  virtual void check_setup(const Board& board) const;
  // Gives the set-up that follows a game's state what superko needs from that state's memory.
  virtual void carry_over(const GameState& /*earlier*/, GameState& /*setup*/) const {}

  // Black's score less White's, in a game that has scores.
  virtual std::optional<float> lead(const Position& /*position*/) const { return std::nullopt; }
  // The points that count for each colour. A net learns to foresee those at the game's end.
  virtual std::array<PointSet, 2> owners(const Position& position) const {
    return position.state().stones;
  }
  // Fills in the rules' extra planes, which begin empty.
  virtual void fill_planes(const Position& /*position*/, std::span<PointSet> /*planes*/) const {}
  // The legal moves without those that are all but never right. Self-play and rollouts keep to
  // these, so that their games end. A search that reports proofs must not.
  virtual PointSet sensible_moves(const Position& position) const { return position.legal_moves(); }

  // A letter that tells a piece from the usual ones, or 0.
  virtual char label(const Position& /*position*/, Point /*point*/) const { return '\0'; }
  // A sentence to show beside the board.
  virtual std::string tally(const Position& /*position*/) const { return ""; }
  // Says why a move is illegal, in words that follow its name.
  virtual std::string why_illegal(const Position& /*position*/, Point /*move*/) const {
    return "is not a legal move";
  }

  const Traits traits;
};

inline bool is_in_python(const Rules& rules) {
  return rules.has_mechanics() && rules.mechanics->traits.is_in_python;
}

// The sensible moves, with a pass only if there is no other.
PointSet playout_moves(const Position& position);

}  // namespace tengen
