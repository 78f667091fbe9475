#include "trainer/reports/progress.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "arena/players/ladder.h"

namespace tengen {
namespace {

constexpr std::size_t kRecentGenerations = 30;
constexpr std::size_t kCurveRows = 8;

// Picks evenly spread points, which include the last.
std::vector<CurvePoint> some_of(std::span<const CurvePoint> points) {
  const std::size_t rows = std::min(points.size(), kCurveRows);
  std::vector<CurvePoint> some;
  for (std::size_t row = 1; row <= rows; ++row)
    some.push_back(points[row * points.size() / rows - 1]);
  return some;
}

}  // namespace

std::string to_string(const BatchLoad& load) {
  return fmt::format("batches {:.0f}% full  waiting: search {:.0f}% net {:.0f}%",
                     100 * load.fullness, 100 * load.search_waiting, 100 * load.net_waiting);
}

TrainingProgress::TrainingProgress(const Metrics& start, const Config& config, double seconds)
    : generations_(config.generations),
      seconds_(seconds),
      ladder_caveat_(ladder_caveat(config.game)),
      recent_{start} {}

void TrainingProgress::show(const Metrics& metrics, const RatingCurve& curve) {
  const Metrics& earlier = recent_.front();
  const double span = std::max(metrics.seconds - earlier.seconds, 1e-9);
  const double left = std::min(
      span / (metrics.generation - earlier.generation) * (generations_ - metrics.generation),
      seconds_ - clock_.seconds());
  const std::string pace =
      fmt::format("generation {}/{}  {} left  {:.1f} games/s", metrics.generation, generations_,
                  format_duration(left), static_cast<double>(metrics.games - earlier.games) / span);
  const double percent = 100.0 / metrics.new_games();
  const std::string play = fmt::format("loss: {}  wins: black {:.0f}% white {:.0f}% draws {:.0f}%",
                                       losses_text(metrics, " "), metrics.black_wins * percent,
                                       metrics.white_wins * percent, metrics.draws * percent);
  recent_.push_back(metrics);
  if (recent_.size() > kRecentGenerations) recent_.pop_front();

  std::vector<std::string> lines = {pace, play};
  if (metrics.load) lines.push_back(to_string(*metrics.load));
  if (!status_.is_terminal()) {
    if (metrics.gain) lines.push_back("Elo gained on the first net: " + to_string(*metrics.gain));
    if (metrics.rating) lines.push_back("Elo on the ladder: " + to_string(*metrics.rating));
    status_.print(fmt::format("{}", fmt::join(lines, "  ")));
    if (metrics.rating && ladder_caveat_) {
      status_.print(*ladder_caveat_);
      ladder_caveat_.reset();
    }
    if (metrics.gain && metrics.gain->high < 0) status_.print(curve_verdict(curve).front());
    return;
  }
  const double done =
      std::max(static_cast<double>(metrics.generation) / generations_, clock_.seconds() / seconds_);
  lines.front() = progress_bar(done) + " " + pace;
  std::vector<std::string> all = curve_table(some_of(curve.points));
  if (!all.empty() && ladder_caveat_) all.push_back(*ladder_caveat_);
  if (all.empty()) all.emplace_back("not rated yet");
  std::ranges::move(curve_verdict(curve), std::back_inserter(all));
  std::ranges::move(lines, std::back_inserter(all));
  status_.redraw(all);
}

}  // namespace tengen
