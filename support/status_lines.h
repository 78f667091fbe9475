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
  // Paces progress that could be shown at any moment. After a yes, the wait begins again.
  bool is_update_due();
  // Only on a terminal. Replaces the lines of the last call; each is cut to the window's width.
  void redraw(const std::vector<std::string>& lines);
  // A line that stays, above any that are redrawn.
  void print(const std::string& line);

 private:
  bool is_terminal_;
  int drawn_ = 0;
  Stopwatch since_update_;
};

// Such as "[#####.....]".
std::string progress_bar(double fraction);

// Such as "45s", "4m05s" or "2h10m".
std::string format_duration(double seconds);

}  // namespace tengen
