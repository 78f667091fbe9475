#include "trainer/compare/progress.h"

#include <fmt/format.h>

#include <algorithm>

namespace tengen {
namespace {

constexpr std::size_t kMostRunLines = 8;

}  // namespace

RunsProgress::RunsProgress(std::map<std::string, double> done)
    : done_(std::move(done)), done_before_(done_in_all()) {}

double RunsProgress::done_in_all() const {
  double sum = 0;
  for (const auto& [run, share] : done_) sum += share;
  return sum / static_cast<double>(done_.size());
}

void RunsProgress::show(const std::string& run, const Metrics& metrics, double done) {
  const std::scoped_lock held(lock_);
  done_[run] = done;
  active_[run] = fmt::format("{}: generation {}, {}", run, metrics.generation,
                             format_duration(metrics.seconds));
  if (done == 1) status_.print(active_.extract(run).mapped() + ", finished");
  if (!status_.is_update_due()) return;
  const double seconds = clock_.seconds();
  const double all = done_in_all();
  const std::string line = fmt::format(
      "{} of {} runs finished  {} left",
      std::ranges::count_if(done_, [](const auto& entry) { return entry.second == 1; }),
      done_.size(), format_duration(seconds * (1 - all) / std::max(all - done_before_, 1e-9)));
  if (!status_.is_terminal()) return status_.print(line);
  std::vector<std::string> lines = {progress_bar(all) + " " + line};
  for (const auto& [name, text] : active_) {
    if (lines.size() <= kMostRunLines) lines.push_back(text);
  }
  status_.redraw(lines);
}

void RunsProgress::print(const std::string& line) {
  const std::scoped_lock held(lock_);
  status_.print(line);
}

}  // namespace tengen
