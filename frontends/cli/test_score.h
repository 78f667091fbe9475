// Scores a player on the positions that come with their right moves, or with their exact result.
#pragma once

#include "game/records/record.h"
#include "search/prover/solver.h"

namespace tengen {

// "win", "draw" or "loss", for an exact value.
std::string_view value_word(int value);

class TestScore {
 public:
  explicit TestScore(int threads) : threads_(threads) {}

  // Whether the decision is right; nothing if the record is no test.
  std::optional<bool> add(const Record& test, const Decision& decision);
  // Of the test that was added last.
  void print_miss(const Record& test, const Decision& decision) const;
  // Nothing if there was no test.
  void print(bool as_json) const;

 private:
  bool keeps_result(const Position& position, int value, const Decision& decision);

  int threads_;
  int positions_ = 0;
  int solved_ = 0;
  std::optional<std::pair<Rules, Solver>> solver_;
};

}  // namespace tengen
