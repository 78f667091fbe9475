// Reviews a LiveGame's finished game on a background thread.
#pragma once

#include <atomic>

#include "frontends/analysis/review.h"
#include "frontends/terminal/live_game.h"

namespace tengen {

class BackgroundReview {
 public:
  // An unfinished game is an InputError.
  explicit BackgroundReview(LiveGame& live);
  BackgroundReview(const BackgroundReview&) = delete;
  ~BackgroundReview() { stop_.request_stop(); }

  // Whether the reviewed game is still the one on the board.
  bool is_current() const;
  bool is_ready() const;
  // Returns a line such as "Reviewing: 3 of 40 moves."
  std::string progress() const;
  // Waits for the review. The first call also writes it into the game's record.
  const std::vector<ReviewedMove>& mistakes();
  // Goes to the position before the mistake, with the engines paused.
  void show(const ReviewedMove& mistake);

 private:
  LiveGame& live_;
  Record game_;
  std::size_t earlier_games_;
  std::vector<ReviewedMove> mistakes_;
  std::atomic<int> judged_ = 0;
  std::stop_source stop_;
  // This member comes last, since destroying it waits for the thread that uses the others.
  std::future<std::vector<ReviewedMove>> review_;
};

}  // namespace tengen
