#include "arena/progress.h"

#include <fmt/format.h>

#include "support/text.h"

namespace tengen {
namespace {

// A remark may look at all games so far, so it comes less often as they mount up.
constexpr double kMaxShareOfRemarks = 0.02;

}  // namespace

void MatchProgress::count(const Remark& remark) {
  const std::scoped_lock held(lock_);
  ++done_;
  const double seconds = clock_.seconds();
  if (seconds < next_remark_ || !status_.is_update_due()) return;
  const double left =
      seconds * static_cast<double>(total_ - done_) / static_cast<double>(done_ - earlier_);
  const std::string line = fmt::format("{} {}/{}  {}{} left", unit_, done_, total_,
                                       may_end_early_ ? "at most " : "", format_duration(left));
  const std::string said = remark ? remark() : "";
  next_remark_ = seconds + (clock_.seconds() - seconds) / kMaxShareOfRemarks;
  if (!status_.is_terminal()) return status_.print(remark ? line + "  " + said : line);
  std::vector<std::string> lines = {
      progress_bar(static_cast<double>(done_) / static_cast<double>(total_)) + " " + line};
  if (remark) lines.push_back(said);
  status_.redraw(lines);
}

void MatchProgress::count_earlier() {
  const std::scoped_lock held(lock_);
  ++done_;
  ++earlier_;
}

void MatchProgress::finish(std::int64_t done, const Remark& remark) {
  const std::scoped_lock held(lock_);
  if (status_.is_terminal()) return status_.redraw({});
  if (done > 0) status_.print(fmt::format("{} {}/{}  {}", unit_, done, total_, remark()));
}

void MatchProgress::print(const std::string& line) {
  const std::scoped_lock held(lock_);
  status_.print(printable(line));
}

Notify MatchProgress::notifier() {
  return [this](const std::string& notice) { print("tengen: " + notice); };
}

}  // namespace tengen
