// Solves games of four in a row with falling stones: alpha-beta with a null window, on bitboards.
// The board's layout and the table are after John Tromp's Fhourstones, the order of moves after
// Pascal Pons, and the rule of following up is Victor Allis's claimeven (1988).
#pragma once

#include <atomic>
#include <vector>

#include "search/player.h"
#include "support/zeroed_array.h"

namespace tengen {

class FallingSolver {
 public:
  // Whether the game is such, and its board fits into 64 bits with a spare row.
  static bool suits(const Rules& rules);

  FallingSolver(const Rules& rules, int threads, std::size_t bytes);

  // For the side to move, or nothing if the budget is spent first. The game must not be over. What
  // it finds stays in the table for later calls.
  Proof prove(const Position& position, const Budget& budget);
  // Both sides' stones to the end of a game that `prove` has found to be won.
  std::vector<Point> winning_line(Position position, Color winner);
  std::int64_t nodes() const { return nodes_; }

 private:
  class Worker;
  // The first entry is the one that took more work, and the second the newer one.
  struct Bucket {
    std::array<std::atomic<std::uint64_t>, 2> entries;
  };

  std::optional<int> bound(const Position& position, int beta, const Budget& budget, int threads);
  int shorten(const Position& position, int score, std::int64_t nodes);
  Proof prove(const Position& position, const Budget& budget, int threads,
              std::int64_t nodes_to_shorten);

  Rules rules_;
  int threads_;
  ZeroedArray<Bucket> table_;
  std::atomic<std::int64_t> nodes_ = 0;
};

}  // namespace tengen
