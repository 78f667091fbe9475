// Elo ratings and their intervals, from any results among any players.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "arena/pairing.h"

namespace tengen {

// What is left of a rating when one side has taken every point.
enum class Bound : std::uint8_t {
  None,
  Over,     // only `low` means anything
  Under,    // only `high` does
  Unknown,  // no chain of points taken leads either way
};

// With its 95% interval. Behind a bound the figures are finite: half a game counts the other way.
struct Rating {
  double elo = 0;
  double low = 0;
  double high = 0;
  Bound bound = Bound::None;
  // Whether 0 is one other player, and not just the foot of the ladder.
  bool is_lead = true;

  // Whether it is a shut-out so short that its bound says nothing, as "over -86" does.
  bool has_too_few_games() const {
    return (bound == Bound::Over && low <= 0) || (bound == Bound::Under && is_lead && high >= 0);
  }
};

inline constexpr double kZ95 = 1.96;
// What takes its place with so many degrees of freedom: Student's t at 97.5%.
double student_95(double freedom);

// "412", "over 900", "under -120", "unrated" or "unknown".
std::string point_or_bound(const Rating& rating);
// The same, but a point comes with its interval: "412 (350 to 474)"; and "unrated" is "too few
// games".
std::string to_string(const Rating& rating);

// Calls `visit(key, number)` with what JSON holds of a rating, under keys that begin with `name`.
void for_each_figure(const Rating& rating, const std::string& name, auto visit) {
  visit(name, rating.elo);
  visit(name + "_low", rating.low);
  visit(name + "_high", rating.high);
  if (rating.bound == Bound::Over) visit(name + "_over", rating.low);
  if (rating.bound == Bound::Under) visit(name + "_under", rating.high);
}

double expected_score(double elo_difference);

// The maximum-likelihood fit.
class RatingFit {
 public:
  // `fixed` has an entry for each player, and at least one holds a rating, which sets the scale.
  RatingFit(std::span<const std::optional<double>> fixed, std::span<const Pairing> pairings);

  Rating rating(int player) const;
  // Its interval leaves out whatever error the two ratings share.
  Rating lead(int a, int b) const;
  // The variance of the sum of all ratings, each times its weight. It allows for few openings, so
  // that kZ95 standard deviations make a 95% interval.
  double variance(std::span<const double> weights) const;

 private:
  class Model;
  std::shared_ptr<const Model> model_;
};

// Every player's.
std::vector<Rating> fit_ratings(std::span<const std::optional<double>> fixed,
                                std::span<const Pairing> pairings);

}  // namespace tengen
