// Reads as much of a run's metrics as a table or a chart shows, in memory that does not grow with
// the run.
#pragma once

#include <filesystem>
#include <vector>

#include "trainer/storage/metrics.h"

namespace tengen {

struct MetricsOutline {
  // The points are in order. Each stands for the generations since the one before: it has the last
  // one's totals, and otherwise means over the last 16 at most.
  std::vector<Metrics> points;
  // The rated generations are in order, and include the last. They are evenly subsampled if there
  // are over four for each point.
  std::vector<Metrics> rated;
};

MetricsOutline outline_metrics(const std::filesystem::path& file, int most_points);

// Returns the last line, preceded by the last rated one if that is another.
std::vector<Metrics> newest_metrics(const std::filesystem::path& file);

}  // namespace tengen
