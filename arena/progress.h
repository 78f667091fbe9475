// What the terminal or a log shows while games are played. Any thread may report.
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

  // Adds to those that are to come.
  void expect(std::int64_t count) { total_ += count; }
  // Says that the work may end before its total.
  void may_end_early() { may_end_early_ = true; }
  // One more is done. `remark` is called only if a line is due.
  void count(const Remark& remark = {});
  // One more was done by an earlier call, and so says nothing of the pace.
  void count_earlier();
  // Ends a log with how things stand; a terminal shows the result instead.
  void finish(std::int64_t done, const Remark& remark);

  void print(const std::string& line);
  // Its news goes above the progress.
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
  // On `clock_`.
  double next_remark_ = 0;
};

}  // namespace tengen
