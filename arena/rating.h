// Elo ratings and their intervals, from any results among any players.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "arena/pairing.h"

namespace tengen {

// A clean sweep, in which one side took every point, gives only a bound on a rating.
enum class Bound : std::uint8_t {
  None,
  Over,     // only `low` means anything
  Under,    // only `high` does
  Unknown,  // no chain of points taken leads either way
};

// An Elo rating with its 95% confidence interval. Even a bound has finite figures, because half a
// game is counted for the loser.
struct Rating {
  double elo = 0;
  double low = 0;
  double high = 0;
  Bound bound = Bound::None;
  // Whether the rating is relative to one other player, and not on the ladder's scale.
  bool is_lead = true;

  // Whether a clean sweep is so short that its bound says nothing, as "over -86" does.
  bool has_too_few_games() const {
    return (bound == Bound::Over && low <= 0) || (bound == Bound::Under && is_lead && high >= 0);
  }
};

inline constexpr double kZ95 = 1.96;
// The 97.5% quantile of Student's t, which replaces kZ95 with few degrees of freedom.
double student_95(double freedom);

// Returns "412", "over 900", "under -120", "unrated" or "unknown".
std::string point_or_bound(const Rating& rating);
// Like point_or_bound, but gives "412 (350 to 474)", and "too few games" for "unrated".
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

// The maximum-likelihood fit of Elo's (Bradley-Terry) model.
class RatingFit {
 public:
  // `fixed` has an entry for each player, and at least one holds a rating, which sets the scale.
  RatingFit(std::span<const std::optional<double>> fixed, std::span<const Pairing> pairings);

  Rating rating(int player) const;
  // The rating of `a` less that of `b`. Its interval leaves out the error that the two share.
  Rating lead(int a, int b) const;
  // The variance of the sum of all ratings, each times its weight. It allows for few openings, so
  // that kZ95 standard deviations make a 95% interval.
  double variance(std::span<const double> weights) const;

 private:
  class Model;
  std::shared_ptr<const Model> model_;
};

std::vector<Rating> fit_ratings(std::span<const std::optional<double>> fixed,
                                std::span<const Pairing> pairings);

}  // namespace tengen
