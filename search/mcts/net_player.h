// A net with its search and its prover, as a Player.
#pragma once

#include <deque>
#include <memory>

#include "search/mcts/search.h"
#include "search/prover/prover.h"

namespace tengen {

class NetPlayer : public Player {
 public:
  // Each thread gets an evaluator of its own. The settings' memory is for all its tables.
  NetPlayer(const Rules& rules, const EvaluatorFactory& evaluators, const SearchSettings& settings);

  void new_game(std::uint64_t seed) override;
  bool can_focus() const override { return true; }
  Decision decide(const Position& position, const Limits& limits,
                  const std::stop_token& stop) override;
  void ponder(const Position& position, const std::stop_token& stop) override;

 private:
  // What one thread works with.
  struct Bench {
    Bench(std::unique_ptr<Evaluator> made, ProofTable& proofs, std::size_t cache_bytes);

    std::unique_ptr<Evaluator> evaluator;
    std::vector<Leaf> leaves;
    std::vector<Evaluation> evaluations;
    Prover prover;
  };

  void search_stone(const Position& position, const Budget& budget, bool reports);
  bool has_had_its_share(const Position& position, double spent, double share, double most);
  void think(const Budget& budget, const Budget& whole);
  bool goes_on(const Budget& budget);
  void run_batch(int thread, const Budget& budget, const Budget& whole);
  // Of the stone that is being searched.
  Decision opinion(const Position& position, const Budget& budget, bool with_lines);
  void finish_proven_line(Position position, Candidate& candidate, const Budget& budget);

  Search search_;
  ProofTable proofs_;
  std::deque<Bench> benches_;
};

}  // namespace tengen
