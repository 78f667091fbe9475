// The Elo of each of a run's nets, fitted to all its rating games, in figures and in words.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "trainer/storage/metrics.h"
#include "trainer/storage/rating_games.h"

namespace tengen {

struct CurvePoint {
  int generation = 0;
  // The lead over generation 0, by games among the run's own nets alone.
  std::optional<Rating> gain{};
  // The Elo on the ladder's scale, by all games.
  std::optional<Rating> elo{};
  // The run's training time, if it is known.
  std::optional<double> seconds{};
};

struct RatingCurve {
  struct Progress {
    int since;
    Rating gain;
  };

  RatingCurve() = default;
  explicit RatingCurve(std::span<const Pairing> results);

  // Gives the points their times, and adds the ratings whose games were not stored or do not count.
  void add_history(std::span<const Metrics> history);

  // There is a point for each net that has played, in order.
  std::vector<CurvePoint> points;
  // The last net's gain over the net that had nearest to half of its training.
  std::optional<Progress> recent;
};

nlohmann::ordered_json curve_json(std::span<const CurvePoint> points);
// Returns a heading, and a row with a bar for each point.
std::vector<std::string> curve_table(std::span<const CurvePoint> points);
// Returns sentences on whether the last net is better or worse than the first, and still gaining.
std::vector<std::string> curve_verdict(const RatingCurve& curve);

}  // namespace tengen
