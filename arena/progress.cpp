#include "arena/progress.h"

#include <fmt/format.h>

namespace tengen {

void MatchProgress::count_game(const std::function<std::string()>& remark) {
  ++played_;
  if (!status_.is_update_due()) return;
  const double seconds = clock_.seconds();
  const double done = static_cast<double>(played_) / static_cast<double>(total_);
  const std::string line = fmt::format("game {}/{}  {} left", played_, total_,
                                       format_duration(seconds / done - seconds));
  if (!status_.is_terminal()) return status_.print(remark ? line + "  " + remark() : line);
  std::vector<std::string> lines = {progress_bar(done) + " " + line};
  if (remark) lines.push_back(remark());
  status_.redraw(lines);
}

}  // namespace tengen
