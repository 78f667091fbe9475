// A net with its search, as a Player.
#pragma once

#include <memory>

#include "search/mcts/search.h"
#include "search/player.h"

namespace tengen {

class NetPlayer : public Player {
 public:
  NetPlayer(const Rules& rules, std::unique_ptr<Evaluator> evaluator,
            const SearchSettings& settings);

  void new_game(std::uint64_t seed) override { search_.reset(seed); }
  Decision decide(const Position& position, const Limits& limits,
                  const std::stop_token& stop) override;

 private:
  void think(const Position& position, const Budget& budget, std::int64_t simulations);
  std::vector<Candidate> candidates(Point best) const;

  std::unique_ptr<Evaluator> evaluator_;
  bool tactics_;
  Search search_;
  std::vector<Leaf> leaves_;
  std::vector<Evaluation> evaluations_;
};

}  // namespace tengen
