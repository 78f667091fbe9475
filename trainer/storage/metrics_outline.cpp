#include "trainer/storage/metrics_outline.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "support/file_lines.h"

namespace tengen {
namespace {

constexpr std::size_t kMostAveraged = 16;

// The newest of `lines` comes first.
Metrics mean_line(std::span<const Metrics> lines) {
  const auto mean = [&](auto member) {
    double sum = 0;
    for (const Metrics& line : lines) sum += std::invoke(member, line);
    return sum / static_cast<double>(lines.size());
  };
  Metrics point = lines.front();
  for (const auto member :
       {&Metrics::selfplay_seconds, &Metrics::learning_seconds, &Metrics::mean_length})
    point.*member = mean(member);
  for (const auto member : {&Metrics::black_wins, &Metrics::white_wins, &Metrics::draws})
    point.*member = static_cast<int>(std::lround(mean(member)));
  for (HeadLoss& entry : point.losses) {
    entry.loss =
        mean([&](const Metrics& line) { return line.loss_of(entry.head).value_or(entry.loss); });
  }
  return point;
}

}  // namespace

MetricsOutline outline_metrics(const std::filesystem::path& file, int most_points) {
  MetricsOutline outline;
  std::vector<Metrics> stretch;
  const auto end_stretch = [&] {
    if (!stretch.empty()) outline.points.push_back(mean_line(std::exchange(stretch, {})));
  };
  int length = 0;
  const auto stretch_of = [&](int generation) { return (generation - 1) / length; };
  std::int64_t rated_seen = 0;
  std::int64_t rated_stride = 1;
  int later = std::numeric_limits<int>::max();
  visit_lines_backwards(file, [&](std::string_view text) {
    const int generation = peek_generation(text);
    if (generation < 1 || generation >= later) return true;
    if (!stretch.empty() && stretch_of(generation) != stretch_of(stretch.front().generation))
      end_stretch();
    const bool keeps_rating = peek_is_rated(text) && rated_seen++ % rated_stride == 0;
    if (!keeps_rating && stretch.size() == kMostAveraged) return true;
    const std::optional<Metrics> line = try_parse_metrics(text);
    if (!line) return true;
    later = generation;
    if (length == 0) length = (generation - 1) / most_points + 1;
    if (stretch.size() < kMostAveraged) stretch.push_back(*line);
    if (keeps_rating) outline.rated.push_back(*line);
    if (std::cmp_greater(outline.rated.size(), 4 * most_points)) {
      const std::size_t kept = (outline.rated.size() + 1) / 2;
      for (std::size_t at = 1; at < kept; ++at) outline.rated[at] = outline.rated[2 * at];
      outline.rated.resize(kept);
      rated_stride *= 2;
    }
    return true;
  });
  end_stretch();
  std::ranges::reverse(outline.points);
  std::ranges::reverse(outline.rated);
  return outline;
}

std::vector<Metrics> newest_metrics(const std::filesystem::path& file) {
  std::vector<Metrics> lines;
  visit_lines_backwards(file, [&](std::string_view text) {
    if (!lines.empty() && !peek_is_rated(text)) return true;
    const std::optional<Metrics> line = try_parse_metrics(text);
    if (line) lines.insert(lines.begin(), *line);
    return !line || !peek_is_rated(text);
  });
  return lines;
}

}  // namespace tengen
