// Shows a match's progress on a terminal or in a log. Any thread may report to it.
#pragma once

#include <cstdint>
#include <functional>
#include <mutex>

#include "support/notify.h"
#include "support/status_lines.h"
#include "support/stopwatch.h"

namespace tengen {

class MatchProgress {
 public:
  using Remark = std::function<std::string()>;

  // `unit` is what it counts.
  explicit MatchProgress(std::string unit = "game") : unit_(std::move(unit)) {}
  MatchProgress(const MatchProgress&) = delete;
  MatchProgress& operator=(const MatchProgress&) = delete;
  ~MatchProgress() { status_.redraw({}); }

  // Adds to the expected total.
  void expect(std::int64_t count) { total_ += count; }
  // Says that the work may end before its total.
  void may_end_early() { may_end_early_ = true; }
  // Counts one more as done. `remark` is called only if a line is due.
  void count(const Remark& remark = {});
  // Counts one that was done before resuming, and so does not affect the estimate of the time left.
  void count_earlier();
  // Ends a log with how things stand; a terminal shows the result instead.
  void finish(std::int64_t done, const Remark& remark);

  void print(const std::string& line);
  // Returns a callback that prints notices above the progress.
  Notify notifier();

 private:
  std::mutex lock_;
  StatusLines status_;
  std::string unit_;
  Stopwatch clock_;
  std::int64_t total_ = 0;
  std::int64_t done_ = 0;
  std::int64_t earlier_ = 0;
  bool may_end_early_ = false;
  // The time of the next remark, in seconds on `clock_`.
  double next_remark_ = 0;
};

}  // namespace tengen
