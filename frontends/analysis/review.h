// Judges every move of a game.
#pragma once

#include <string>
#include <vector>

#include "game/records/record.h"
#include "search/player.h"

namespace tengen {

// For each position, where the analyst has no limit of its own.
inline constexpr double kReviewMilliseconds = 200;

struct ReviewedMove {
  // From 1, counting passes.
  int number = 0;
  Point move;
  Color mover = Color::Black;
  // What the analyst would have done.
  Point best;
  // The mover's, from 0 to 1, with a draw counting half.
  float chance_before = 0;
  float chance_after = 0;
  // Whether it was given, and so is nobody's mistake.
  bool is_opening = false;
  // Whether the mover is proven to have been lost before it.
  bool was_lost = false;
  // Whether it allows a proven win that `best` does not.
  bool allows_win = false;
  // Whether the loser, who still had a chance before it, never had one again.
  bool is_decisive = false;
  // Both sides' stones of the win that it allows.
  std::vector<Point> line{};

  float black_chance() const { return mover == Color::Black ? chance_after : 1 - chance_after; }
  // It is one of those two, or gives away over 15 points of win chance.
  bool is_mistake() const;
};

// For proving that a position was lost, where `each` position gets so much. With a limit of nodes,
// a review is repeatable.
Limits proving_limits(const Limits& each);

struct Analyst {
  Player& player;
  // For each position.
  Limits limits;
  // These three are for the proofs that come before a move is blamed.
  int threads = 1;
  std::size_t memory_bytes = std::size_t{256} << 20;
  Limits proving = proving_limits(limits);
};

// Calls `visit` with each stone of the main line, the last one first, until a stop request. A
// player that gives no values is an InputError.
void review_backwards(const Record& game, const Analyst& analyst, const std::stop_token& stop,
                      const std::function<void(const ReviewedMove&)>& visit);

// The same, as a list in playing order.
std::vector<ReviewedMove> review_game(const Record& game, const Analyst& analyst,
                                      const std::stop_token& stop = {});

}  // namespace tengen
