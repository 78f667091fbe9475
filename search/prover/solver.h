// Proves a position's result: exactly on a small board, and otherwise by a win for either side.
// In a game with mechanics of its own it also proves draws.
#pragma once

#include <memory>

#include "search/prover/prover.h"

namespace tengen {

// Why nothing was proven.
enum class Obstacle : std::uint8_t {
  None,
  Time,
  Nodes,
  NoAttack,  // every attack that it tries, by either side, fails
};

struct Solution {
  // For the side to move.
  Proof proof;
  // Of a win or a loss: both sides' stones up to the winning one.
  std::vector<Point> line{};
  std::int64_t nodes = 0;
  Obstacle obstacle = Obstacle::None;
};

class Solver {
 public:
  // `guides` may be empty. With one thread and a limit of nodes, results are repeatable.
  Solver(const Rules& rules, const EvaluatorFactory& guides, int threads, std::size_t bytes);

  Solution solve(const Position& position, const Budget& budget);

 private:
  Solution prove(const Position& position, const Budget& budget);
  void start_afresh();
  std::int64_t nodes() const;

  std::size_t bytes_;
  // The table and the provers are made when a position first needs them.
  std::unique_ptr<ProofTable> table_;
  std::vector<std::unique_ptr<Evaluator>> guides_;
  std::deque<Prover> provers_;
};

}  // namespace tengen
