// Finds a VCF (victory by continuous fours) in games of one stone a turn. Each move makes a four,
// so each reply is forced, and a win that it finds is a proof.
#pragma once

#include <span>
#include <vector>

#include "search/player.h"
#include "search/tactics/near_rows.h"

namespace tengen {

class VcfSolver {
 public:
  struct Effort {
    int nodes = 0;
    // Unless thorough, the search skips fours that prepare no further four. Few wins need those.
    bool thorough = false;
    int most_fours = kMaxPoints;
    // Only the budget's clock is used.
    const Budget* budget = nullptr;
  };

  // A win for `attacker` if it were to move, or nothing. Neither side may have a row yet.
  Proof find(const Board& board, Color attacker, const Effort& effort);
  // Like `find`, but spends the remaining nodes on looking for a shorter win.
  Proof find_shortest(const Board& board, Color attacker, int nodes,
                      const Budget* budget = nullptr);

  // Whether the VCF that `find` has just found on this board still wins after the defender plays
  // `defence`. `board` is changed on the way and restored. Stones must not fall.
  bool still_wins(Board& board, Point defence) { return replay(board, steps_.back(), defence); }

  // The last VCF found: fours and blocks in turn, ending with the four that cannot be blocked.
  // Where there are two blocks, it follows the longer defence.
  std::span<const Point> line() const { return line_; }

  std::int64_t total_nodes() const { return total_nodes_; }

 private:
  struct Failure {
    std::uint64_t hash = 0;
    std::uint32_t call = 0;
    int fours_left = 0;
  };

  // One four of a VCF. `next` has the step that follows each of its blocks.
  struct Step {
    Point four;
    Threat threat{};
    std::array<int, 2> next{};
    // The number of fours from this one on, against the longest defence.
    int fours = 1;
  };

  bool attack(Board& board, const Threat& faced, int fours_left);
  bool try_four(Board& board, const Four& four, int fours_left);
  bool replay(Board& board, const Step& step, Point defence);
  int follow_ups(const Board& board, const Four& four) const;

  Color attacker_ = Color::Black;
  Effort effort_;
  int nodes_left_ = 0;
  std::int64_t total_nodes_ = 0;
  // Failures count only within the call that found them, so no result depends on earlier calls.
  std::uint32_t call_ = 0;
  std::vector<Failure> failures_;
  std::size_t failure_mask_ = 0;
  // A Bloom filter of this call's failures. Most calls are short, and the table is seldom in the
  // cache.
  std::uint64_t failure_filter_ = 0;
  // The steps are in post-order, so the first four is the last entry.
  std::vector<Step> steps_;
  std::vector<Point> line_;
};

}  // namespace tengen
