// Finds the exact final score of a game that fills its board, such as an Othello endgame. It is
// alpha-beta with null windows (MTD(f)), which first tries the moves that leave the fewest replies.
#pragma once

#include "search/player.h"
#include "support/zeroed_array.h"

namespace tengen {

class ScoreSolver {
 public:
  struct Finding {
    // Best play to the end of the game, or nothing if the budget ran out.
    std::vector<Point> line;
    // The side to move's final lead. Without it, the line is only good enough for the result.
    std::optional<int> score;
  };

  static bool suits(const Rules& rules);

  explicit ScoreSolver(std::size_t bytes);

  // It finds the result first, and then the score if that is wanted and the budget allows.
  Finding solve(const Position& position, bool wants_score, const Budget& budget);
  std::int64_t nodes() const { return nodes_; }

 private:
  // The bounds are for the side to move.
  struct Entry {
    std::uint64_t hash;
    std::int16_t least;
    std::int16_t most;
    Point best;
  };
  using Moves = InlineVector<Point, kMaxPoints>;

  Entry& entry_of(std::uint64_t hash) { return table_[(hash >> 32) * table_.size() >> 32]; }
  Moves ordered_moves(Point first);
  // Both return a bound on the score: a lower one if it reaches `target`, and otherwise an upper.
  int test(int target);
  int test_move(Point move, int target);
  std::vector<Point> line_reaching(int target);

  ZeroedArray<Entry> table_;
  Position position_{Rules()};
  const Budget* budget_ = nullptr;
  std::int64_t nodes_ = 0;
  std::int64_t first_node_ = 0;
  bool is_spent_ = false;
};

}  // namespace tengen
