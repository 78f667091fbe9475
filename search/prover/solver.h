// The solver behind `solve`. It is exact on small boards, in Connect Four and in Othello, and
// otherwise runs df-pn for both sides. In a game with mechanics that also proves draws.
#pragma once

#include <memory>

#include "search/classic/perfect.h"
#include "search/prover/falling_solver.h"
#include "search/prover/prover.h"
#include "search/prover/score_solver.h"

namespace tengen {

// Why nothing was proven.
enum class Obstacle : std::uint8_t {
  None,
  Time,
  Nodes,
  NoAttack,  // every attack that it tries, by either side, fails
};

struct Solution {
  // The proof is for the side to move.
  Proof proof;
  // After a win or a loss, or with a score, this has both sides' moves to the end of the game.
  std::vector<Point> line{};
  std::int64_t nodes = 0;
  Obstacle obstacle = Obstacle::None;
  // The side to move's exact final lead, in a game that is solved by its score.
  std::optional<int> score{};
};

class Solver {
 public:
  // `evaluators` may be empty. With one thread and a node limit, results are repeatable.
  Solver(const Rules& rules, const EvaluatorFactory& evaluators, int threads, std::size_t bytes);

  Solution solve(const Position& position, const Budget& budget);
  // Like `solve`, but it proves only the attacker's win, and reuses the table of earlier calls.
  Solution prove_win(const Position& position, Color attacker, const Budget& budget);
  // Stores a proven win or loss, with the move to play, for later calls of prove_win.
  void note(const Position& position, Proof proof, Point move);

 private:
  // Without an `attacker`, it looks for either side's win.
  Solution examine(const Position& position, std::optional<Color> attacker, const Budget& budget);
  Solution solve_small(const Position& position, const Budget& budget);
  Solution solve_falling(const Position& position, const Budget& budget);
  Solution solve_by_score(const Position& position, bool wants_score, const Budget& budget);
  Solution prove(const Position& position, std::optional<Color> attacker, const Budget& budget);
  void make_provers();
  std::int64_t nodes() const;

  std::size_t bytes_;
  // All but the evaluators are made when a position first needs them.
  std::unique_ptr<ExactSolver> small_;
  std::unique_ptr<FallingSolver> falling_;
  std::unique_ptr<ScoreSolver> by_score_;
  std::unique_ptr<ProofTable> table_;
  std::vector<std::unique_ptr<Evaluator>> evaluators_;
  std::deque<Prover> provers_;
};

}  // namespace tengen
