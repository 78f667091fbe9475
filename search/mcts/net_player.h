// A net with its search, as a Player.
#pragma once

#include <memory>

#include "search/mcts/search.h"
#include "search/player.h"

namespace tengen {

class NetPlayer : public Player {
 public:
  // Each thread gets an evaluator of its own.
  NetPlayer(const Rules& rules, const EvaluatorFactory& evaluators, const SearchSettings& settings);

  void new_game(std::uint64_t seed) override { search_.reset(seed); }
  Decision decide(const Position& position, const Limits& limits,
                  const std::stop_token& stop) override;

 private:
  // What one thread evaluates with.
  struct Bench {
    std::unique_ptr<Evaluator> evaluator;
    std::vector<Leaf> leaves;
    std::vector<Evaluation> evaluations;
  };

  void think(const Budget& budget);
  bool goes_on(int thread, const Budget& budget);
  void run_batch(int thread, const Budget& budget);
  // Of the stone that is being searched.
  Decision opinion();

  Search search_;
  std::vector<Bench> benches_;
};

}  // namespace tengen
