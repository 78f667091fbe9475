#include "trainer/ratings/rating_curve.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>

#include "arena/report.h"
#include "support/status_lines.h"

namespace tengen {
namespace {

constexpr int kBarWidth = 16;

std::optional<Rating> if_known(const Rating& rating) {
  return rating.bound == Bound::Unknown ? std::nullopt : std::optional(rating);
}

// The figure that a bar shows: the estimate, or else the bound.
double height_of(const std::optional<Rating>& rating) {
  if (!rating || rating->has_too_few_games()) return 0;
  if (rating->bound == Bound::None) return rating->elo;
  return rating->bound == Bound::Over ? rating->low : rating->high;
}

Rating negated(const Rating& rating) {
  return {-rating.elo, -rating.high, -rating.low,
          rating.bound == Bound::Under ? Bound::Over : Bound::None};
}

}  // namespace

RatingCurve::RatingCurve(std::span<const Pairing> results) {
  const RatingField own(RatingField::Scale::FirstNet, results);
  const RatingField all(RatingField::Scale::Ladder, results);
  const RatingFit own_fit(own.fixed(), own.results());
  const RatingFit ladder_fit(all.fixed(), all.results());
  for (const int net : all.players()) {
    if (is_level(net)) continue;
    CurvePoint point{.generation = net, .elo = if_known(ladder_fit.rating(all.index_of(net)))};
    if (net > 0 && own.has(net)) point.gain = if_known(own_fit.rating(own.index_of(net)));
    if (point.gain || point.elo) points.push_back(point);
  }
  if (points.empty() || !points.back().gain) return;
  const int last = points.back().generation;
  const int half = *std::ranges::min_element(own.players(), {},
                                             [&](int net) { return std::abs(2 * net - last); });
  const std::optional<Rating> gain = if_known(own_fit.lead(own.index_of(last), own.index_of(half)));
  if (half > 0 && gain) recent = {half, *gain};
}

void RatingCurve::add_history(std::span<const Metrics> history) {
  std::map<int, CurvePoint> all;
  for (const CurvePoint& point : points) all[point.generation] = point;
  if (all.contains(0)) all[0].seconds = 0;
  for (const Metrics& line : history) {
    if (line.rating) all.try_emplace(line.generation, CurvePoint{line.generation, {}, line.rating});
    if (all.contains(line.generation)) all[line.generation].seconds = line.seconds;
  }
  points.clear();
  for (const auto& [generation, point] : all) points.push_back(point);
}

nlohmann::ordered_json curve_json(std::span<const CurvePoint> points) {
  auto list = nlohmann::ordered_json::array();
  for (const CurvePoint& point : points) {
    list.push_back({{"generation", point.generation}});
    if (point.gain) add_rating(list.back(), "self_elo", *point.gain);
    if (point.elo) add_rating(list.back(), "elo", *point.elo);
  }
  return list;
}

std::vector<std::string> curve_table(std::span<const CurvePoint> points) {
  if (points.empty()) return {};
  double longest = 100;
  for (const CurvePoint& point : points)
    longest = std::max(longest, std::abs(height_of(point.gain)));
  const bool has_times = std::ranges::any_of(
      points, [](const CurvePoint& point) { return point.seconds.has_value(); });
  const auto row = [&](const auto& generation, const std::string& time, const std::string& gain,
                       const std::string& bar, const std::string& elo) {
    return fmt::format("{:>10}{}  {:21} {:{}}  {}", generation,
                       has_times ? fmt::format("{:>8}", time) : "", gain, bar, kBarWidth, elo);
  };
  std::vector<std::string> rows = {row("generation", "time", "Elo gained", "", "on the ladder")};
  for (const auto& [generation, gain, elo, seconds] : points) {
    const double height = height_of(gain);
    std::string bar(std::lround(kBarWidth * std::abs(height) / longest), height > 0 ? '#' : '-');
    rows.push_back(row(generation, seconds ? format_duration(*seconds) : "",
                       gain ? to_string(*gain) : "", bar, elo ? to_string(*elo) : ""));
  }
  return rows;
}

std::vector<std::string> curve_verdict(const RatingCurve& curve) {
  if (curve.points.empty()) return {};
  const CurvePoint& last = curve.points.back();
  if (!last.gain) return {};
  if (last.gain->has_too_few_games())
    return {fmt::format("Generation {}: too few games for a rating against the run's first net.",
                        last.generation)};
  std::string verdict = "no clear gain on the run's first net, at " + to_string(*last.gain);
  if (last.gain->low > 0)
    verdict = "stronger than the run's first net, by " + to_string(*last.gain);
  if (last.gain->high < 0)
    verdict = "weaker than the net the run began from, by " + to_string(negated(*last.gain));
  std::vector<std::string> lines = {
      fmt::format("Generation {}: {} Elo.", last.generation, verdict)};
  if (curve.recent && !curve.recent->gain.has_too_few_games()) {
    lines.push_back(fmt::format("Its gain since generation {} is {} Elo.", curve.recent->since,
                                to_string(curve.recent->gain)));
  }
  return lines;
}

}  // namespace tengen
