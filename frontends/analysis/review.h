// Reviews a game: evaluates every move and finds the mistakes.
#pragma once

#include <string>
#include <vector>

#include "game/records/record.h"
#include "search/player.h"

namespace tengen {

// The default time for each position, for an analyst that has no limit of its own.
inline constexpr double kReviewMilliseconds = 200;

struct ReviewedMove {
  // Moves are counted from 1, passes included.
  int number = 0;
  Point move;
  Color mover = Color::Black;
  // The move that the analyst would have played.
  Point best;
  // The mover's win chance before and after the move, from 0 to 1. A draw counts half.
  float chance_before = 0;
  float chance_after = 0;
  // The move belongs to a given opening, and so is never a mistake.
  bool is_opening = false;
  // The position before the move is a proven loss for the mover.
  bool was_lost = false;
  // The move allows a proven win that `best` does not allow.
  bool allows_win = false;
  // The mover still had a real chance before this move, and never had one again.
  bool is_decisive = false;
  // The winning line that the move allows, with both sides' stones.
  std::vector<Point> line{};

  float black_chance() const { return mover == Color::Black ? chance_after : 1 - chance_after; }
  // A mistake allows a win, decides the game, or costs over 15 points of win chance.
  bool is_mistake() const;
};

// Returns the solver's budget for proving a position lost, given the limits of `each` search. A
// node limit makes a review repeatable.
Limits proving_limits(const Limits& each);

struct Analyst {
  Player& player;
  // The limits of the search in each position.
  Limits limits;
  // The solver's threads, memory and budget, with which mistakes are verified.
  int threads = 1;
  std::size_t memory_bytes = std::size_t{256} << 20;
  Limits proving = proving_limits(limits);
};

// Calls `visit` with each stone of the main line, the last one first, until a stop request. Throws
// an InputError for a player that gives no values.
void review_backwards(const Record& game, const Analyst& analyst, const std::stop_token& stop,
                      const std::function<void(const ReviewedMove&)>& visit);

// Returns the same review as a list in playing order.
std::vector<ReviewedMove> review_game(const Record& game, const Analyst& analyst,
                                      const std::stop_token& stop = {});

}  // namespace tengen
