#include "arena/uncertainty.h"

#include <algorithm>
#include <map>

#include "arena/rating.h"

namespace tengen {
namespace {

// The spread seen between a pairing's clusters is blended with the spread that is to be expected,
// which counts as much as this many points of the rarer outcome.
constexpr double kTrustInExpectation = 2;
// What is expected is the other pairings' spread, blended with this much variance of independent
// games: that of about twenty even ones.
constexpr double kTrustInIndependence = 5;

// Each pairing's leverage on the fit, which is 1 if no other games bear on that rating difference.
std::vector<double> leverages(const BradleyTerryFit& strengths, std::span<const Pairing> pairings) {
  std::map<int, std::vector<std::size_t>> pairings_of;
  for (std::size_t index = 0; index < pairings.size(); ++index) {
    pairings_of[pairings[index].a].push_back(index);
    pairings_of[pairings[index].b].push_back(index);
  }
  std::vector<double> result(pairings.size());
  for (const auto& [player, indices] : pairings_of) {
    const Eigen::VectorXd covariances = strengths.covariances_of(player);
    for (const std::size_t index : indices) {
      const Pairing& pairing = pairings[index];
      const double expected = logistic(strengths[pairing.a] - strengths[pairing.b]);
      result[index] += pairing.games() * expected * (1 - expected) *
                       (covariances[player] - covariances[pairing.a + pairing.b - player]);
    }
  }
  return result;
}

// Two estimates of the variance of a pairing's points, as if no pair of games had been repeated.
struct Spread {
  double repeats = 1;
  // The variance if the games were independent, and the variance that was observed.
  double independent = 0;
  double seen = 0;
  // The evidence for `seen`, in points of the rarer outcome.
  double evidence = 0;
  // If there is any evidence, each vector has an entry for each cluster.
  std::vector<std::uint64_t> openings{};
  std::vector<double> residuals{};
  std::vector<double> shares{};
};

Spread spread_of(const Pairing& pairing, double expected, double leverage) {
  const double games = pairing.games();
  const double repeats = repeats_in(pairing);
  Spread unseen{repeats, games / repeats * expected * (1 - expected)};
  const std::vector<GameGroup> clusters = clusters_of(pairing);
  double squared_sizes = 0;
  for (const GameGroup& cluster : clusters) squared_sizes += std::pow(cluster.games, 2);
  Spread spread = unseen;
  for (const GameGroup& cluster : clusters) {
    // Fitting shrinks the residuals, which MacKinnon and White's HC2 (1985) corrects for.
    const double left = 1 - leverage * cluster.games / games;
    if (left < 0.05) return unseen;
    spread.openings.push_back(cluster.opening);
    spread.residuals.push_back((cluster.points - cluster.games * expected) / std::sqrt(left));
    spread.shares.push_back(std::pow(cluster.games, 2) / squared_sizes / std::sqrt(left));
    spread.seen += std::pow(spread.residuals.back() / repeats, 2);
  }
  if (clusters.empty()) return unseen;
  spread.evidence = std::min({pairing.points() / repeats, (games - pairing.points()) / repeats,
                              games * games / squared_sizes});
  return spread.evidence > 0 ? spread : unseen;
}

}  // namespace

double repeats_in(const Pairing& pairing) {
  double sum = 0;
  for (const GameGroup& cluster : clusters_of(pairing))
    sum += cluster.games * std::max(1.0, cluster.games / 2.0);
  return sum > 0 ? sum / pairing.games() : 1;
}

Uncertainty::Uncertainty(const BradleyTerryFit& strengths, std::span<const Pairing> pairings) {
  const std::vector<double> leverage = leverages(strengths, pairings);
  std::vector<Spread> spreads;
  Spread all{.independent = kTrustInIndependence, .seen = kTrustInIndependence};
  for (const Pairing& pairing : pairings) {
    const Spread& spread = spreads.emplace_back(spread_of(
        pairing, logistic(strengths[pairing.a] - strengths[pairing.b]), leverage[spreads.size()]));
    if (spread.evidence == 0) continue;
    all.independent += spread.independent;
    all.seen += spread.seen;
  }
  std::vector<Part> parts;
  for (const Spread& spread : spreads) {
    const std::size_t index = terms_.size();
    const double usual =
        spread.evidence > 0 ? (all.seen - spread.seen) / (all.independent - spread.independent) : 1;
    const double trust = spread.evidence / (spread.evidence + kTrustInExpectation);
    const double variance =
        std::pow(spread.repeats, 2) * std::lerp(usual * spread.independent, spread.seen, trust);
    terms_.push_back({pairings[index].a, pairings[index].b, variance});
    for (std::size_t cluster = 0; cluster < spread.openings.size(); ++cluster) {
      parts.push_back({spread.openings[cluster], index, spread.residuals[cluster],
                       trust * variance * spread.shares[cluster]});
    }
  }
  std::ranges::stable_sort(parts, {}, &Part::opening);
  for (auto first = parts.begin(), end = first; first != parts.end(); first = end) {
    end = first->opening == 0 ? first + 1 : std::find_if(first, parts.end(), [&](const Part& part) {
      return part.opening != first->opening;
    });
    if (end - first > 1) {
      shared_.emplace_back(first, end);
    } else {
      terms_[first->pairing].own_weights += first->weight * first->weight;
    }
  }
}

double Uncertainty::variance(const Eigen::VectorXd& influence) const {
  const auto pull_of = [&](const Term& term) { return influence[term.a] - influence[term.b]; };
  double within = 0;
  double squared_weights = 0;
  for (const Term& term : terms_) {
    const double square = std::pow(pull_of(term), 2);
    within += term.variance * square;
    squared_weights += term.own_weights * square * square;
  }
  // An opening that suits a player does so against all of its opponents.
  double between = 0;
  for (const std::vector<Part>& cluster : shared_) {
    double error = 0;
    double weight = 0;
    for (const Part& part : cluster) {
      const double pull = pull_of(terms_[part.pairing]);
      between += 2 * error * pull * part.residual;
      error += pull * part.residual;
      weight += part.weight * pull * pull;
    }
    squared_weights += weight * weight;
  }
  if (squared_weights == 0) return within;
  // Satterthwaite's degrees of freedom (1946).
  const double widening = student_95(within * within / squared_weights) / kZ95;
  return (within + std::max(between, 0.0)) * widening * widening;
}

}  // namespace tengen
