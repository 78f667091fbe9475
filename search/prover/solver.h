// Proves a position's result: exactly on a small board or where stones fall, and otherwise by a win
// for either side. In a game with mechanics of its own it also proves draws.
#pragma once

#include <memory>

#include "search/classic/perfect.h"
#include "search/prover/falling_solver.h"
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
  // The same for one side's win alone: any other result is given as unknown. It builds on what
  // earlier calls have found.
  Solution prove_win(const Position& position, Color attacker, const Budget& budget);
  // Tells later calls of prove_win of a win or a loss that is proven, and of the move to play.
  void note(const Position& position, Proof proof, Point move);

 private:
  // With no `attacker`, it is either side.
  Solution examine(const Position& position, std::optional<Color> attacker, const Budget& budget);
  Solution solve_small(const Position& position, const Budget& budget);
  Solution solve_falling(const Position& position, const Budget& budget);
  Solution prove(const Position& position, std::optional<Color> attacker, const Budget& budget);
  void make_provers();
  std::int64_t nodes() const;

  std::size_t bytes_;
  // All but the guides are made when a position first needs them.
  std::unique_ptr<ExactSolver> small_;
  std::unique_ptr<FallingSolver> falling_;
  std::unique_ptr<ProofTable> table_;
  std::vector<std::unique_ptr<Evaluator>> guides_;
  std::deque<Prover> provers_;
};

}  // namespace tengen
