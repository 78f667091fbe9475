// Wins by continuous fours (VCF), in games of one stone a turn. A win that it finds is a proof.
#pragma once

#include <span>
#include <vector>

#include "search/player.h"
#include "search/tactics/near_rows.h"

namespace tengen {

class FourSolver {
 public:
  struct Effort {
    int nodes = 0;
    // If not, it skips fours that prepare no further four. Few wins need those.
    bool thorough = false;
    int most_fours = kMaxPoints;
    // Only its clock is used.
    const Budget* budget = nullptr;
  };

  // A win for `attacker` if it were to move, or nothing. Neither side may have a row yet.
  Proof find(const Board& board, Color attacker, const Effort& effort);
  // Like find, but goes on to look for shorter wins with what is left of the effort.
  Proof find_shortest(const Board& board, Color attacker, int nodes,
                      const Budget* budget = nullptr);

  // Whether the win that `find` has just found on this board still wins after a stone of the
  // defender's on `defence`. `board` is changed on the way and restored. Stones must not fall.
  bool still_wins(Board& board, Point defence) { return replay(board, steps_.back(), defence); }

  // After a win: fours and blocks in turn, ending with the four that cannot be blocked. Where there
  // are two blocks, it takes the longer way.
  std::span<const Point> line() const { return line_; }

  std::int64_t total_nodes() const { return total_nodes_; }

 private:
  struct Failure {
    std::uint64_t hash = 0;
    std::uint32_t call = 0;
    int fours_left = 0;
  };

  // A four of a win, and by its blocks the steps that follow them.
  struct Step {
    Point four;
    Threat threat{};
    std::array<int, 2> next{};
    // This one and those after it, on the longest way.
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
  // Each comes after those that follow it.
  std::vector<Step> steps_;
  std::vector<Point> line_;
};

}  // namespace tengen
