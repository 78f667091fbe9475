// Solves Connect Four on any board that fits a bitboard, by null-window alpha-beta. The layout and
// the transposition table are after John Tromp's Fhourstones, the move ordering is after Pascal
// Pons, and the claimeven rule is Victor Allis's (1988).
#pragma once

#include <atomic>
#include <vector>

#include "search/player.h"
#include "support/zeroed_array.h"

namespace tengen {

class FallingSolver {
 public:
  // Whether the game is Connect Four, on a board that fits into 64 bits with a spare row.
  static bool suits(const Rules& rules);

  FallingSolver(const Rules& rules, int threads, std::size_t bytes);

  // Returns the result for the side to move, which is unknown if the budget is spent first. The
  // game must not be over. The table keeps what it finds for later calls.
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
