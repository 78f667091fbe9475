// The review of a table's finished game, which runs in the background.
#pragma once

#include <atomic>

#include "frontends/analysis/review.h"
#include "frontends/terminal/live_game.h"

namespace tengen {

class TableReview {
 public:
  // A game that goes on is an InputError.
  explicit TableReview(Table& table);
  TableReview(const TableReview&) = delete;
  ~TableReview() { stop_.request_stop(); }

  // Whether the table still has the game that this is about.
  bool is_current() const;
  bool is_ready() const;
  // Such as "Reviewing: 3 of 40 moves."
  std::string progress() const;
  // Waits for them, and the first time writes the review into the table's record.
  const std::vector<ReviewedMove>& mistakes();
  // Goes to the position before one of those, with the engines held.
  void show(const ReviewedMove& mistake);

 private:
  Table& table_;
  Record game_;
  std::size_t earlier_games_;
  std::vector<ReviewedMove> mistakes_;
  std::atomic<int> judged_ = 0;
  std::stop_source stop_;
  // Last, since its end waits for the review's.
  std::future<std::vector<ReviewedMove>> review_;
};

}  // namespace tengen
