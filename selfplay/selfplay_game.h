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
  // For the leaf of the last request.
  void receive(const Evaluation& evaluation);

  const GameRecord& record() const { return record_; }
  // Over all its games.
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
  // Until the net has said which of them is the most even.
  std::vector<Position> openings_;
  // How far from even the first of them are.
  std::vector<float> leads_;
  GameRecord record_;
  std::int64_t simulations_ = 0;
};

}  // namespace tengen
