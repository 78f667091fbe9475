// Progress on standard error: redrawn in place on a terminal, and plain lines anywhere else.
#pragma once

#include <string>
#include <vector>

#include "support/stopwatch.h"

namespace tengen {

class StatusLines {
 public:
  StatusLines();

  bool is_terminal() const { return is_terminal_; }
  // Limits how often progress is shown. Returning true restarts the wait.
  bool is_update_due();
  // On a terminal, replaces the lines of the last call. Each is cut to the window's width.
  void redraw(const std::vector<std::string>& lines);
  // Prints a permanent line, above any that are redrawn.
  void print(const std::string& line);

 private:
  bool is_terminal_;
  int drawn_ = 0;
  Stopwatch since_update_;
};

// Returns a bar such as "[#####.....]".
std::string progress_bar(double fraction);

// Returns a duration such as "45s", "4m05s" or "2h10m".
std::string format_duration(double seconds);

}  // namespace tengen
