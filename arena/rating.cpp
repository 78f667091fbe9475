#include "arena/rating.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "arena/strengths.h"

namespace tengen {
namespace {

constexpr double kWidestMargin = 2000;
// The spread seen between a pairing's groups is blended with the spread that is to be expected,
// which counts as much as this many points of the rarer outcome.
constexpr double kTrustInExpectation = 2;
// What is expected is the other pairings' spread, blended with this much variance of independent
// games: that of about twenty even ones.
constexpr double kTrustInIndependence = 5;

// Who has taken points from whom. Two players are a finite distance apart if a chain of points
// taken leads each way. The players with fixed ratings count as one.
class Chains {
 public:
  Chains(std::span<const std::optional<double>> fixed, std::span<const Pairing> pairings)
      : took_from_(fixed.size()), gave_to_(fixed.size()), circle_(fixed.size(), -1) {
    const int count = static_cast<int>(fixed.size());
    anchor_ = static_cast<int>(std::ranges::find(fixed, true, &std::optional<double>::has_value) -
                               fixed.begin());
    for (int player = 0; player < count; ++player) {
      if (!fixed[player]) continue;
      add(player, anchor_);
      add(anchor_, player);
    }
    for (const Pairing& pairing : pairings) {
      if (pairing.points() > 0) add(pairing.a, pairing.b);
      if (pairing.points() < pairing.games()) add(pairing.b, pairing.a);
    }
    for (int player = 0; player < count; ++player) {
      if (circle_[player] >= 0) continue;
      const std::vector<bool> below = reached(took_from_, player);
      const std::vector<bool> above = reached(gave_to_, player);
      for (int other = player; other < count; ++other) {
        if (below[other] && above[other]) circle_[other] = player;
      }
    }
  }

  int anchor() const { return anchor_; }
  // The same for all who are a finite distance apart.
  int circle(int player) const { return circle_[player]; }
  Bound bound_on_lead(int a, int b) const {
    if (circle_[a] == circle_[b]) return Bound::None;
    if (reached(took_from_, a)[b]) return Bound::Over;
    return reached(took_from_, b)[a] ? Bound::Under : Bound::Unknown;
  }

 private:
  using Arrows = std::vector<std::vector<int>>;

  void add(int taker, int giver) {
    took_from_[taker].push_back(giver);
    gave_to_[giver].push_back(taker);
  }

  static std::vector<bool> reached(const Arrows& arrows, int start) {
    std::vector<bool> seen(arrows.size());
    seen[start] = true;
    for (std::vector<int> open(1, start); !open.empty();) {
      const int player = open.back();
      open.pop_back();
      for (const int next : arrows[player]) {
        if (!seen[next]) open.push_back(next);
        seen[next] = true;
      }
    }
    return seen;
  }

  Arrows took_from_;
  Arrows gave_to_;
  std::vector<int> circle_;
  int anchor_ = 0;
};

// One for each pairing, moved off a clean sweep where that would make a rating infinite.
std::vector<Link> bounded_links(const Chains& chains, std::span<const Pairing> pairings) {
  const auto circles = [&](const Pairing& pairing) -> std::pair<int, int> {
    return std::minmax({chains.circle(pairing.a), chains.circle(pairing.b)});
  };
  std::map<std::pair<int, int>, double> games_between;
  for (const Pairing& pairing : pairings) games_between[circles(pairing)] += pairing.games();
  std::vector<Link> links;
  for (const Pairing& pairing : pairings) {
    links.push_back({pairing.a, pairing.b, 1.0 * pairing.games(), pairing.points()});
    if (chains.circle(pairing.a) == chains.circle(pairing.b) || pairing.games() == 0) continue;
    const double share = 0.5 * pairing.games() / games_between[circles(pairing)];
    links.back().points += pairing.points() > 0 ? -share : share;
  }
  return links;
}

// For each pairing, how far the fit follows its result: 1 if nothing else speaks of that distance.
std::vector<double> leverages(const Strengths& strengths, std::span<const Pairing> pairings) {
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

// Two estimates of the variance of a pairing's points.
struct Spread {
  // If its games were independent.
  double independent = 0;
  double seen = 0;
  // For `seen`, in points of the rarer outcome.
  double evidence = 0;
};

Spread spread_of(const Pairing& pairing, double expected, double leverage) {
  const double groups = std::max(1.0, static_cast<double>(pairing.groups.size()));
  // Repeats of a pair of games add nothing.
  Spread spread{pairing.games() * expected * (1 - expected) *
                std::max(1.0, pairing.games() / (2 * groups))};
  // The fit has taken up this part of what there is to see (MacKinnon and White's HC2, 1985).
  const double absorbed = leverage / groups;
  if (pairing.groups.empty() || absorbed > 0.95) return spread;
  for (const GameGroup& group : pairing.groups)
    spread.seen += std::pow(group.points - group.games * expected, 2) / (1 - absorbed);
  spread.evidence = std::min({pairing.points(), pairing.games() - pairing.points(), groups});
  return spread;
}

std::vector<double> variances_of_points(const Strengths& strengths,
                                        std::span<const Pairing> pairings) {
  const std::vector<double> leverage = leverages(strengths, pairings);
  std::vector<Spread> spreads;
  Spread all{kTrustInIndependence, kTrustInIndependence};
  for (const Pairing& pairing : pairings) {
    const Spread& spread = spreads.emplace_back(spread_of(
        pairing, logistic(strengths[pairing.a] - strengths[pairing.b]), leverage[spreads.size()]));
    if (spread.evidence == 0) continue;
    all.independent += spread.independent;
    all.seen += spread.seen;
  }
  std::vector<double> variances;
  for (const auto& [independent, seen, evidence] : spreads) {
    const double usual = evidence > 0 ? (all.seen - seen) / (all.independent - independent) : 1;
    variances.push_back((evidence * seen + kTrustInExpectation * usual * independent) /
                        (evidence + kTrustInExpectation));
  }
  return variances;
}

}  // namespace

class RatingFit::Model {
 public:
  Model(std::span<const std::optional<double>> fixed, std::span<const Pairing> pairings)
      : fixed_(fixed.begin(), fixed.end()),
        chains_(fixed, pairings),
        links_(bounded_links(chains_, pairings)),
        strengths_(fixed, links_),
        variances_(variances_of_points(strengths_, pairings)) {}

  int anchor() const { return chains_.anchor(); }
  double elo(int player) const {
    return fixed_[player].value_or(strengths_[player] * kEloPerLogit);
  }

  // The "sandwich" estimate, which stays right when games are not independent.
  double variance(const Eigen::VectorXd& weights) const {
    const Eigen::VectorXd influence = strengths_.covariance_times(weights);
    double sum = 0;
    for (std::size_t index = 0; index < links_.size(); ++index)
      sum +=
          variances_[index] * std::pow(influence[links_[index].a] - influence[links_[index].b], 2);
    return sum * kEloPerLogit * kEloPerLogit;
  }

  // `centre` with the interval of a's lead over b.
  Rating around(double centre, int a, int b) const {
    Eigen::VectorXd weights = Eigen::VectorXd::Zero(std::ssize(fixed_));
    weights[a] += 1;
    weights[b] -= 1;
    const Bound bound = chains_.bound_on_lead(a, b);
    const double margin = bound == Bound::Unknown
                              ? kWidestMargin
                              : std::min(kZ95 * std::sqrt(variance(weights)), kWidestMargin);
    return {centre, centre - margin, centre + margin, bound};
  }

 private:
  std::vector<std::optional<double>> fixed_;
  Chains chains_;
  std::vector<Link> links_;
  Strengths strengths_;
  // Of each link's points.
  std::vector<double> variances_;
};

RatingFit::RatingFit(std::span<const std::optional<double>> fixed,
                     std::span<const Pairing> pairings)
    : model_(std::make_shared<const Model>(fixed, pairings)) {}

Rating RatingFit::rating(int player) const {
  return model_->around(model_->elo(player), player, model_->anchor());
}

Rating RatingFit::lead(int a, int b) const {
  return model_->around(model_->elo(a) - model_->elo(b), a, b);
}

double RatingFit::variance(std::span<const double> weights) const {
  return model_->variance(Eigen::VectorXd::Map(weights.data(), std::ssize(weights)));
}

std::vector<Rating> fit_ratings(std::span<const std::optional<double>> fixed,
                                std::span<const Pairing> pairings) {
  const RatingFit fit(fixed, pairings);
  std::vector<Rating> ratings(fixed.size());
  for (int player = 0; player < std::ssize(fixed); ++player) ratings[player] = fit.rating(player);
  return ratings;
}

double expected_score(double elo_difference) { return logistic(elo_difference / kEloPerLogit); }

std::string point_or_bound(const Rating& rating) {
  if (rating.bound == Bound::Over) return fmt::format("over {}", std::lround(rating.low));
  if (rating.bound == Bound::Under) return fmt::format("under {}", std::lround(rating.high));
  return rating.bound == Bound::Unknown ? "unknown" : std::to_string(std::lround(rating.elo));
}

std::string to_string(const Rating& rating) {
  if (rating.bound != Bound::None) return point_or_bound(rating);
  return fmt::format("{} ({} to {})", point_or_bound(rating), std::lround(rating.low),
                     std::lround(rating.high));
}

}  // namespace tengen
