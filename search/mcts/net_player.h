// The Player that drives MCTS with a net and the df-pn prover, on one thread or several.
#pragma once

#include <deque>
#include <memory>

#include "search/mcts/search.h"
#include "search/prover/prover.h"
#include "search/prover/score_solver.h"

namespace tengen {

class NetPlayer : public Player {
 public:
  // Each thread gets its own evaluator. `settings.max_bytes` covers all the player's tables.
  NetPlayer(const Rules& rules, const EvaluatorFactory& evaluators, const SearchSettings& settings);

  void new_game(std::uint64_t seed) override;
  bool can_focus() const override { return true; }
  Decision decide(const Position& position, const Limits& limits,
                  const std::stop_token& stop) override;
  void ponder(const Position& position, const std::stop_token& stop) override;

 private:
  struct ThreadContext {
    ThreadContext(std::unique_ptr<Evaluator> made, ProofTable& proofs, std::size_t cache_bytes,
                  bool is_sequential);

    std::unique_ptr<Evaluator> evaluator;
    std::vector<Leaf> leaves;
    std::vector<Evaluation> evaluations;
    Prover prover;
  };

  void search_stone(const Position& position, const Budget& budget, bool reports);
  bool has_used_its_time(const Position& position, double spent, double soft_limit,
                         double hard_limit);
  void think(const Budget& budget, const Budget& whole);
  bool keeps_searching(const Budget& budget);
  void run_batch(int thread, const Budget& budget, const Budget& whole);
  void run_prover(int thread, const Budget& budget);
  // Reports on the stone that is being searched.
  Decision current_decision(const Position& position, const Budget& budget, bool with_lines);
  void finish_proven_line(Position position, Candidate& candidate, const Budget& budget);
  void take_best_score(const Position& position, const Budget& budget, Decision& decision);

  Search search_;
  ProofTable proofs_;
  std::deque<ThreadContext> contexts_;
  std::optional<ScoreSolver> by_score_;
};

}  // namespace tengen
