#include "arena/rating.h"

#include <Eigen/Dense>
#include <algorithm>
#include <cmath>
#include <numbers>

namespace tengen {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

// Strengths are fitted as log-odds.
constexpr double kEloPerLogit = 400 / std::numbers::ln10;
constexpr double kZ95 = 1.96;
// A prior so weak that it matters only for a player with no games.
constexpr double kPriorPrecision = 1e-6;
constexpr double kWidestMargin = 2000;
// The spread seen between groups is blended with that of independent games, which counts as much
// as this many points of the rarer outcome.
constexpr double kTrustInIndependence = 2;

double logistic(double logit) { return 1 / (1 + std::exp(-logit)); }

// Each pairing's points for `a`, moved off a clean sweep where that would make a rating infinite.
std::vector<double> bounded_points(std::span<const std::optional<double>> fixed,
                                   std::span<const Pairing> pairings) {
  // Two players are a finite distance apart if a chain of points taken leads each way.
  const int count = static_cast<int>(fixed.size());
  Eigen::MatrixXi reaches(count, count);
  for (int from = 0; from < count; ++from) {
    for (int to = 0; to < count; ++to)
      reaches(from, to) = from == to || (fixed[from] && fixed[to]) ? 1 : 0;
  }
  for (const Pairing& pairing : pairings) {
    if (pairing.points() > 0) reaches(pairing.a, pairing.b) = 1;
    if (pairing.points() < pairing.games()) reaches(pairing.b, pairing.a) = 1;
  }
  for (int via = 0; via < count; ++via)
    reaches = (reaches + reaches.col(via) * reaches.row(via)).cwiseMin(1).eval();
  const auto tied = [&](int one, int other) {
    return reaches(one, other) * reaches(other, one) != 0;
  };

  std::vector<double> points;
  for (const Pairing& pairing : pairings) {
    points.push_back(pairing.points());
    if (tied(pairing.a, pairing.b) || pairing.games() == 0) continue;
    const auto parallel = std::ranges::count_if(pairings, [&](const Pairing& other) {
      return (tied(other.a, pairing.a) && tied(other.b, pairing.b)) ||
             (tied(other.a, pairing.b) && tied(other.b, pairing.a));
    });
    const double share = 0.5 / static_cast<double>(parallel);
    points.back() += pairing.points() > 0 ? -share : share;
  }
  return points;
}

// Of a pairing's total points, if `expected` is the true score.
double variance_of_points(const Pairing& pairing, double expected) {
  const double independent = pairing.games() * expected * (1 - expected);
  const auto groups = static_cast<double>(pairing.groups.size());
  if (groups < 2) return independent * std::max(pairing.games(), 1);
  double seen = 0;
  for (const GameGroup& group : pairing.groups)
    seen += std::pow(group.points - group.games * expected, 2);
  seen *= groups / (groups - 1);
  const double evidence = std::min({pairing.points(), pairing.games() - pairing.points(), groups});
  // Repeats of a pair of games add nothing, so they must not shrink the other estimate either.
  const double repeats = std::max(1.0, pairing.games() / (2 * groups));
  return (evidence * seen + kTrustInIndependence * independent * repeats) /
         (evidence + kTrustInIndependence);
}

}  // namespace

double expected_score(double elo_difference) { return logistic(elo_difference / kEloPerLogit); }

std::vector<Rating> fit_ratings(std::span<const std::optional<double>> fixed,
                                std::span<const Pairing> pairings) {
  const int count = static_cast<int>(fixed.size());
  const std::vector<double> points = bounded_points(fixed, pairings);
  VectorXd strength(count);
  for (int player = 0; player < count; ++player)
    strength[player] = fixed[player].value_or(0) / kEloPerLogit;

  // Newton's method. The last round leaves the curvature and the gradient's variance.
  MatrixXd curvature;
  MatrixXd variance;
  for (int round = 0; round < 200; ++round) {
    VectorXd gradient = -kPriorPrecision * strength;
    curvature = variance = kPriorPrecision * MatrixXd::Identity(count, count);
    for (std::size_t index = 0; index < pairings.size(); ++index) {
      const Pairing& pairing = pairings[index];
      const double expected = logistic(strength[pairing.a] - strength[pairing.b]);
      VectorXd sides = VectorXd::Zero(count);
      sides[pairing.a] = fixed[pairing.a] ? 0 : 1;
      sides[pairing.b] = fixed[pairing.b] ? 0 : -1;
      gradient += (points[index] - pairing.games() * expected) * sides;
      curvature += pairing.games() * expected * (1 - expected) * sides * sides.transpose();
      variance += variance_of_points(pairing, expected) * sides * sides.transpose();
    }
    for (int player = 0; player < count; ++player) {
      if (fixed[player]) gradient[player] = 0;
    }
    const VectorXd step = curvature.ldlt().solve(gradient);
    const double longest = step.cwiseAbs().maxCoeff();
    strength += step / std::max(longest, 1.0);
    if (longest < 1e-9) break;
  }

  // The "sandwich" estimate, which stays right when games are not independent.
  const MatrixXd inverse = curvature.inverse();
  const VectorXd errors = (inverse * variance * inverse).diagonal().cwiseSqrt();
  std::vector<Rating> ratings;
  for (int player = 0; player < count; ++player) {
    const double elo = fixed[player].value_or(strength[player] * kEloPerLogit);
    const double margin =
        fixed[player] ? 0 : std::min(kZ95 * errors[player] * kEloPerLogit, kWidestMargin);
    ratings.push_back({elo, elo - margin, elo + margin});
  }
  return ratings;
}

double Sprt::log_likelihood_ratio(const Pairing& pairing) const {
  if (pairing.games() == 0) return 0;
  const double low = expected_score(elo0);
  const double high = expected_score(elo1);
  // Two made-up groups, one won and one lost, keep a run of equal results from looking certain.
  double spread = 0.5;
  for (const GameGroup& group : pairing.groups) {
    spread += std::pow(group.points / group.games - pairing.score(), 2);
  }
  const auto groups = static_cast<double>(pairing.groups.size());
  return groups * (high - low) * (2 * pairing.score() - low - high) / (2 * spread / (groups + 2));
}

}  // namespace tengen
