// What the terminal shows while games are played.
#pragma once

#include <cstdint>
#include <functional>

#include "support/status_lines.h"
#include "support/stopwatch.h"

namespace tengen {

class MatchProgress {
 public:
  MatchProgress() = default;
  MatchProgress(const MatchProgress&) = delete;
  MatchProgress& operator=(const MatchProgress&) = delete;
  ~MatchProgress() { status_.redraw({}); }

  // Adds to the games that are to be played.
  void expect(std::int64_t games) { total_ += games; }
  // One more has been. `remark` is called only if a line is due.
  void count_game(const std::function<std::string()>& remark = {});
  void print(const std::string& line) { status_.print(line); }

 private:
  StatusLines status_;
  Stopwatch clock_;
  std::int64_t total_ = 0;
  std::int64_t played_ = 0;
};

}  // namespace tengen
