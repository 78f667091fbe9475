#include <algorithm>

#include "arena/players/ladder.h"
#include "support/text.h"
#include "trainer/compare/curves.h"
#include "trainer/compare/line_chart.h"

namespace tengen {
namespace {

// A line has at most this many points. A longer run's generations are averaged in groups.
constexpr std::size_t kMostLinePoints = 500;

struct Measure {
  std::string title;
  std::function<std::optional<double>(const Metrics&)> of;
};

std::vector<Measure> measures_of(const Curves& curves) {
  std::vector<Measure> measures;
  for (const HeadLoss& entry : curves.heads()) {
    const std::string& head = entry.head;
    measures.push_back({upper_case(head.substr(0, 1)) + head.substr(1) + " loss",
                        [head](const Metrics& line) { return line.loss_of(head); }});
  }
  measures.push_back({"Black's score in self-play, in percent", [](const Metrics& line) {
                        return 100 * (line.black_wins + 0.5 * line.draws) /
                               std::max(line.new_games(), 1);
                      }});
  measures.push_back({"Game length, in stones", &Metrics::mean_length});
  return measures;
}

ChartLine measure_line(const RunCurves& run, const Measure& measure, bool by_time) {
  std::vector<ChartPoint> all;
  for (const Metrics& each : run.history) {
    if (const std::optional<double> value = measure.of(each))
      all.push_back({by_time ? each.seconds / 60 : each.generation, *value});
  }
  ChartLine line{run.variant};
  const std::size_t step = all.size() / kMostLinePoints + 1;
  for (std::size_t first = 0; first < all.size(); first += step) {
    const auto group = std::span(all).subspan(first, std::min(step, all.size() - first));
    ChartPoint& mean = line.points.emplace_back();
    for (const ChartPoint& each : group) {
      mean.x += each.x / static_cast<double>(group.size());
      mean.y += each.y / static_cast<double>(group.size());
    }
  }
  return line;
}

ChartLine rating_line(const RunCurves& run, std::optional<Rating> CurvePoint::* scale,
                      bool by_time) {
  ChartLine line{run.variant};
  for (const CurvePoint& point : run.ratings) {
    const std::optional<Rating>& rating = point.*scale;
    if (!rating || rating->has_too_few_games() || (by_time && !point.seconds)) continue;
    const double x = by_time ? point.seconds.value_or(0) / 60 : point.generation;
    if (rating->bound == Bound::None)
      line.points.push_back({x, rating->elo, {{rating->low, rating->high}}});
    if (rating->bound == Bound::Over) line.points.push_back({x, rating->low, {}, 1});
    if (rating->bound == Bound::Under) line.points.push_back({x, rating->high, {}, -1});
  }
  return line;
}

}  // namespace

std::string curves_chart(const Curves& curves) {
  // Runs that were given equal time, and not equal generations, are compared by that.
  const bool by_time = std::ranges::any_of(curves.runs, [&](const RunCurves& run) {
    return run.history.size() != curves.runs.front().history.size();
  });
  LineChart chart{
      .title = curves.name + ": " + to_string(curves.game),
      .x_name = by_time ? "Minutes of training" : "Generation",
      .legend = curves.variants,
      .note = "Bars are 95% intervals, and a triangle is a bound after only wins or only losses. " +
              ladder_caveat(curves.game).value_or("")};
  for (const auto& [title, scale] : {std::pair("Elo gained on the first net", &CurvePoint::gain),
                                     std::pair("Elo on the ladder", &CurvePoint::elo)}) {
    ChartPanel& panel = chart.panels.emplace_back(ChartPanel{.title = title, .has_dots = true});
    for (const RunCurves& run : curves.runs)
      panel.lines.push_back(rating_line(run, scale, by_time));
  }
  for (const Measure& measure : measures_of(curves)) {
    ChartPanel& panel = chart.panels.emplace_back(ChartPanel{measure.title});
    for (const RunCurves& run : curves.runs)
      panel.lines.push_back(measure_line(run, measure, by_time));
  }
  return to_svg(chart);
}

}  // namespace tengen
