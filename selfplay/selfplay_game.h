// One self-play game as a state machine: it asks for a leaf, takes its evaluation, and asks
// again. What it plays depends only on its seed and on those evaluations.
#pragma once

#include <vector>

#include "selfplay/game_record.h"
#include "selfplay/settings.h"

namespace tengen {

class SelfPlayGame {
 public:
  SelfPlayGame(const Rules& rules, const SelfPlaySettings& settings);

  void start(std::uint64_t seed);
  // Plays on until it needs the net, and fills in `leaf`. False once the game is over.
  bool request(Leaf& leaf);
  // Takes the evaluation of the last request's leaf.
  void receive(const Evaluation& evaluation);
  // Prepares the cache for `receive` and `request`, in the stages of Search::prefetch.
  void prefetch(int stage) const;

  const GameRecord& record() const { return record_; }
  // Counts the simulations of all the games that this object has played.
  std::int64_t simulations() const { return simulations_; }

 private:
  bool is_over() const;
  void begin_from(const Position& opening);
  void record_search(const std::vector<float>& policy);
  void make_move();

  SelfPlaySettings settings_;
  Search search_;
  Random random_{0};
  Position position_;
  std::int64_t simulations_ = 0;
  // The candidate openings, until the net has picked the most balanced.
  std::vector<Position> openings_;
  // The absolute values of the candidates that have been evaluated so far.
  std::vector<float> imbalances_;
  GameRecord record_;
};

}  // namespace tengen
