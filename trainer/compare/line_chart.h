// Draws panels of lines over one shared horizontal axis, as an SVG picture.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace tengen {

struct ChartPoint {
  double x = 0;
  double y = 0;
  // An interval around `y`.
  std::optional<std::pair<double, double>> range{};
  // This is 1 if the true value is somewhere above `y`, and -1 if below.
  int direction = 0;
};

struct ChartLine {
  // The line's index in the legend, which gives its colour.
  std::size_t key = 0;
  std::vector<ChartPoint> points{};
};

struct ChartPanel {
  std::string title;
  std::vector<ChartLine> lines{};
  // Whether each point is marked.
  bool has_dots = false;
};

struct LineChart {
  std::string title;
  std::string x_name;
  // The legend is drawn only if it has several entries.
  std::vector<std::string> legend{};
  std::vector<ChartPanel> panels{};
  // A line under the title.
  std::string note{};
};

// Every text of the chart is escaped.
std::string to_svg(const LineChart& chart);

// Returns at most about `most` multiples of 1, 2 or 5 times a power of ten, from `low` to `high`.
std::vector<double> round_ticks(double low, double high, int most);

}  // namespace tengen
