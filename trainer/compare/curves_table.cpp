#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "support/text.h"
#include "trainer/compare/curves.h"

namespace tengen {
namespace {

using Figures = std::vector<std::pair<std::string, double>>;

// Quotes the text, and puts an apostrophe before what a spreadsheet would take for a formula.
std::string text_cell(std::string_view text) {
  std::string cell = text.find_first_of("=+-@") == 0 ? "\"'" : "\"";
  for (const char letter : printable(text)) cell.append(letter == '"' ? 2 : 1, letter);
  return cell + '"';
}

// Returns the metrics, and after them the ratings by the latest fit.
Figures row_of(const Metrics& metrics, const CurvePoint& fitted) {
  Figures row = figures_of(metrics);
  const auto add = [&](const std::string& key, double figure) {
    row.emplace_back(key, std::round(figure * 100) / 100);
  };
  if (fitted.gain) for_each_figure(*fitted.gain, "fitted_self_elo", add);
  if (fitted.elo) for_each_figure(*fitted.elo, "fitted_elo", add);
  return row;
}

// Every table has every column, so that a script can rely on them.
std::vector<std::string> all_columns(const Losses& heads) {
  std::vector<std::string> columns;
  for (const Bound bound : {Bound::None, Bound::Over, Bound::Under}) {
    const Rating rating{.bound = bound};
    const Metrics full{.losses = heads,
                       .load = BatchLoad(),
                       .rating_games = Tally(),
                       .gain = rating,
                       .rating = rating};
    for (const auto& [key, figure] : row_of(full, {0, rating, rating})) {
      if (std::ranges::count(columns, key) == 0) columns.push_back(key);
    }
  }
  return columns;
}

}  // namespace

std::string curves_table(const Curves& curves) {
  const std::vector<std::string> columns = all_columns(curves.heads());
  const bool is_comparison = !curves.variants.empty();
  std::string table =
      fmt::format("{}{}\n", is_comparison ? "run,variant," : "", fmt::join(columns, ","));
  for (const RunCurves& run : curves.runs) {
    const std::string names = is_comparison ? fmt::format("{},{},", text_cell(run.name),
                                                          text_cell(curves.variants[run.variant]))
                                            : "";
    std::map<int, CurvePoint> fitted;
    for (const CurvePoint& point : run.ratings) fitted[point.generation] = point;
    for (const Metrics& metrics : run.history) {
      std::vector<std::string> cells(columns.size());
      const auto point = fitted.find(metrics.generation);
      for (const auto& [key, figure] :
           row_of(metrics, point != fitted.end() ? point->second : CurvePoint()))
        cells[std::ranges::find(columns, key) - columns.begin()] = fmt::format("{}", figure);
      table += fmt::format("{}{}\n", names, fmt::join(cells, ","));
    }
  }
  return table;
}

}  // namespace tengen
