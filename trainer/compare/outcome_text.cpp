#include "trainer/compare/outcome_text.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "arena/report.h"
#include "support/status_lines.h"
#include "trainer/compare/line_chart.h"

namespace tengen {
namespace {

constexpr int kDrawnColumns = 24;

std::size_t longest_label(std::span<const OutcomeRow> rows) {
  std::size_t longest = 0;
  for (const OutcomeRow& row : rows) longest = std::max(longest, row.variant.label().size());
  return longest;
}

// The range of Elo that is drawn.
class Extent {
 public:
  explicit Extent(std::span<const OutcomeRow> rows) {
    for (const OutcomeRow& row : rows) {
      const Rating& mean = row.rating.mean;
      include(mean.bound == Bound::Under ? mean.high - 0.1 * std::abs(mean.high) - 10 : mean.low);
      include(mean.high);
      for (const Rating& run : row.rating.runs) include(run.bound == Bound::None ? run.elo : 0);
    }
  }

  // Maps an Elo to the range from 0 to 1.
  double place(double elo) const { return std::clamp((elo - low_) / (high_ - low_), 0.0, 1.0); }
  // Returns where an interval begins. An upper bound's begins at the left edge.
  double start(const Rating& rating) const {
    return rating.bound == Bound::Under ? 0 : place(rating.low);
  }
  std::vector<double> ticks() const { return round_ticks(low_, high_, 8); }

 private:
  void include(double elo) {
    low_ = std::min(low_, elo);
    high_ = std::max(high_, elo);
  }

  double low_ = -10;
  double high_ = 10;
};

std::string drawn_interval(const Rating& rating, const Extent& extent) {
  const auto column = [](double place) { return std::lround(place * (kDrawnColumns - 1)); };
  const auto start = column(extent.start(rating));
  std::string line(start, ' ');
  line.append(column(extent.place(rating.high)) - start + 1, '-');
  line[rating.bound == Bound::Under ? 0 : column(extent.place(rating.elo))] =
      rating.bound == Bound::Under ? '<' : 'o';
  return line;
}

std::string conclusion(std::span<const OutcomeRow> rows) {
  std::vector<std::string> level;
  for (const OutcomeRow& row : rows.subspan(1)) {
    if (row.rating.mean.high >= rows.front().rating.mean.low) level.push_back(row.variant.label());
  }
  const std::string best = rows.front().variant.label();
  if (level.empty()) return best + " is clearly the best.";
  return fmt::format("{} is not clearly better than {}.", best, fmt::join(level, " or "));
}

}  // namespace

void sort_best_first(std::vector<OutcomeRow>& rows) {
  std::ranges::stable_sort(rows, std::greater(),
                           [](const OutcomeRow& row) { return row.rating.mean.elo; });
}

std::string seeds_text(const OutcomeRow& row) {
  std::vector<std::string> seeds;
  std::ranges::transform(row.rating.runs, std::back_inserter(seeds), point_or_bound);
  return fmt::format("{}", fmt::join(seeds, ", "));
}

std::vector<std::string> outcome_notes(std::span<const OutcomeRow> rows) {
  std::vector<std::string> notes;
  if (rows.empty()) return notes;
  for (const OutcomeRow& row : rows) {
    if (row.same_as.empty()) continue;
    notes.push_back(
        fmt::format("{} trained the very same nets as {}, so only luck sets them apart.",
                    row.variant.label(), row.same_as));
  }
  if (rows.size() > 1) notes.push_back(conclusion(rows));
  notes.emplace_back(
      rows.front().rating.runs.size() > 1
          ? "Elo is relative to the best. The intervals include the spread between seeds."
          : "Elo is relative to the best. With one seed, the intervals leave out the luck of "
            "training.");
  return notes;
}

std::string outcome_table(std::vector<OutcomeRow> rows) {
  sort_best_first(rows);
  const Extent extent(rows);
  const std::size_t width = std::max<std::size_t>(longest_label(rows), 7);
  std::string text;
  const auto add_row = [&](const auto&... cells) {
    text +=
        fmt::format("{1:{0}}  {2:>11}  {3:>14}  {4:24}  {5:>11}  {6:>6}  {7}\n", width, cells...);
  };
  add_row("variant", "Elo", "95% interval", "", "generations", "time", "each seed");
  for (const OutcomeRow& row : rows) {
    const Rating& mean = row.rating.mean;
    add_row(row.variant.label(), point_or_bound(mean), interval_text(mean),
            drawn_interval(mean, extent), std::lround(row.generations),
            format_duration(row.seconds), seeds_text(row));
  }
  for (const std::string& note : outcome_notes(rows)) text += note + '\n';
  return text;
}

// A label needs no escaping: it has only settings' keys and values that those accept.
std::string outcome_chart(std::vector<OutcomeRow> rows) {
  constexpr int kRowHeight = 34;
  constexpr int kScaleWidth = 520;
  sort_best_first(rows);
  const Extent extent(rows);
  const double left = 24 + 7.3 * static_cast<double>(longest_label(rows));
  const auto bottom = kRowHeight * (std::ssize(rows) + 1);
  const auto x = [&](double place) { return std::lround(left + place * kScaleWidth); };
  std::string svg = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" font-family="monospace" font-size="12" fill="#333">
<rect width="100%" height="100%" fill="#fff"/>
<text x="12" y="20">Elo from the best variant: mean, 95% interval and each seed</text>
)",
      x(1) + 130, bottom + 26);
  for (const double tick : extent.ticks()) {
    svg += fmt::format(
        R"(<path d="M{0} {1}V{2}" stroke="#ddd"/><text x="{0}" y="{3}" text-anchor="middle">{4}</text>
)",
        x(extent.place(tick)), kRowHeight, bottom, bottom + 16, tick);
  }
  for (int y = kRowHeight / 2;
       const auto& [variant, rating, generations, seconds, same_as] : rows) {
    y += kRowHeight;
    const Rating& mean = rating.mean;
    svg += fmt::format(
        R"(<text x="12" y="{0}">{1}</text><text x="{2}" y="{0}">{3}</text><path d="M{4} {5}H{6}" stroke="#2a9d8f" stroke-width="3"/>
)",
        y + 4, variant.label(), x(1) + 20, point_or_bound(mean), x(extent.start(mean)), y,
        x(extent.place(mean.high)));
    const auto dot = [&](const Rating& each, int radius, std::string_view color) {
      if (each.bound != Bound::None) return;
      svg += fmt::format("<circle cx=\"{}\" cy=\"{}\" r=\"{}\" fill=\"{}\"/>\n",
                         x(extent.place(each.elo)), y, radius, color);
    };
    if (mean.bound == Bound::Under)
      svg += fmt::format("<path d=\"M{} {}l12-7v14z\" fill=\"#2a9d8f\"/>\n", x(0) - 8, y);
    dot(mean, 6, "#2a9d8f");
    for (const Rating& run : rating.runs) dot(run, 2, "#333");
  }
  return svg + "</svg>\n";
}

nlohmann::ordered_json outcome_json(std::span<const OutcomeRow> rows,
                                    const std::filesystem::path& folder) {
  auto list = nlohmann::ordered_json::array();
  for (const auto& [variant, rating, generations, seconds, same_as] : rows) {
    nlohmann::ordered_json entry;
    for (const auto& [key, value] : variant.settings) entry["settings"][key] = value;
    for (const std::string& run : variant.runs) entry["runs"].push_back((folder / run).string());
    add_rating(entry, "elo", rating.mean);
    entry["generations"] = generations;
    entry["seconds"] = std::round(seconds * 100) / 100;
    if (!same_as.empty()) entry["same_as"] = same_as;
    list.push_back(entry);
  }
  return {{"variants", list}};
}

}  // namespace tengen
