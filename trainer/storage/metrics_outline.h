// As much of a run's metrics as a table or a chart shows, in memory that does not grow with the
// run.
#pragma once

#include <filesystem>
#include <vector>

#include "trainer/storage/metrics.h"

namespace tengen {

struct MetricsOutline {
  // In order. Each stands for the generations since the one before: it has the last one's totals,
  // and otherwise means over the last 16 at most.
  std::vector<Metrics> points;
  // In order, with the last among them; evenly thinned if there are over four for each point.
  std::vector<Metrics> rated;
};

MetricsOutline outline_metrics(const std::filesystem::path& file, int most_points);

// The last line, after the last rated one if that is another. None if there are none.
std::vector<Metrics> newest_metrics(const std::filesystem::path& file);

}  // namespace tengen
