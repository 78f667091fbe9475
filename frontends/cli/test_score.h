// Scores a player on a test suite: positions that state their right moves or their exact result.
#pragma once

#include "game/records/record.h"
#include "search/prover/solver.h"

namespace tengen {

class TestScore {
 public:
  explicit TestScore(int threads) : threads_(threads) {}

  // Returns whether the decision is right, or nothing if the record is not a test position.
  std::optional<bool> add(const Record& test, const Decision& decision);
  // Describes the wrong answer to the position that was added last.
  void print_miss(const Record& test, const Decision& decision) const;
  // Prints the total, unless there was no test position.
  void print(bool as_json) const;

 private:
  bool keeps_result(const Position& position, int value, const Decision& decision);

  int threads_;
  int positions_ = 0;
  int solved_ = 0;
  std::optional<std::pair<Rules, Solver>> solver_;
};

}  // namespace tengen
