#include "arena/rating.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "arena/uncertainty.h"

namespace tengen {
namespace {

constexpr double kWidestMargin = 2000;

// The directed graph of who has taken points from whom. Two ratings are a finite distance apart if
// they are in one strongly connected component. The players with fixed ratings count as one.
class ResultGraph {
 public:
  ResultGraph(std::span<const std::optional<double>> fixed, std::span<const Pairing> pairings)
      : took_from_(fixed.size()), gave_to_(fixed.size()), component_(fixed.size(), -1) {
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
      if (component_[player] >= 0) continue;
      const std::vector<bool> below = reached(took_from_, player);
      const std::vector<bool> above = reached(gave_to_, player);
      for (int other = player; other < count; ++other) {
        if (below[other] && above[other]) component_[other] = player;
      }
    }
  }

  int anchor() const { return anchor_; }
  int component(int player) const { return component_[player]; }
  Bound bound_on_lead(int a, int b) const {
    if (component_[a] == component_[b]) return Bound::None;
    if (reached(took_from_, a)[b]) return Bound::Over;
    return reached(took_from_, b)[a] ? Bound::Under : Bound::Unknown;
  }

 private:
  using Adjacency = std::vector<std::vector<int>>;

  void add(int taker, int giver) {
    took_from_[taker].push_back(giver);
    gave_to_[giver].push_back(taker);
  }

  static std::vector<bool> reached(const Adjacency& adjacency, int start) {
    std::vector<bool> seen(adjacency.size());
    seen[start] = true;
    for (std::vector<int> open(1, start); !open.empty();) {
      const int player = open.back();
      open.pop_back();
      for (const int next : adjacency[player]) {
        if (!seen[next]) open.push_back(next);
        seen[next] = true;
      }
    }
    return seen;
  }

  Adjacency took_from_;
  Adjacency gave_to_;
  std::vector<int> component_;
  int anchor_ = 0;
};

// Makes a link for each pairing, adjusting any clean sweep that would make a rating infinite.
std::vector<Link> bounded_links(const ResultGraph& graph, std::span<const Pairing> pairings) {
  const auto components = [&](const Pairing& pairing) -> std::pair<int, int> {
    return std::minmax({graph.component(pairing.a), graph.component(pairing.b)});
  };
  // Half a game counts the other way, and so do all its repeats.
  std::map<std::pair<int, int>, double> games_between;
  for (const Pairing& pairing : pairings) {
    if (graph.component(pairing.a) != graph.component(pairing.b))
      games_between[components(pairing)] += pairing.games() / repeats_in(pairing);
  }
  std::vector<Link> links;
  for (const Pairing& pairing : pairings) {
    links.push_back({pairing.a, pairing.b, 1.0 * pairing.games(), pairing.points()});
    if (graph.component(pairing.a) == graph.component(pairing.b) || pairing.games() == 0) continue;
    const double share = 0.5 * pairing.games() / games_between[components(pairing)];
    links.back().points += pairing.points() > 0 ? -share : share;
  }
  return links;
}

}  // namespace

class RatingFit::Model {
 public:
  Model(std::span<const std::optional<double>> fixed, std::span<const Pairing> pairings)
      : fixed_(fixed.begin(), fixed.end()),
        graph_(fixed, pairings),
        strengths_(fixed, bounded_links(graph_, pairings)),
        uncertainty_(strengths_, pairings) {}

  int anchor() const { return graph_.anchor(); }
  bool has_one_anchor() const {
    return std::ranges::count(fixed_, true, &std::optional<double>::has_value) == 1;
  }
  double elo(int player) const {
    return fixed_[player].value_or(strengths_[player] * kEloPerLogit);
  }

  double variance(const Eigen::VectorXd& weights) const {
    return uncertainty_.variance(strengths_.covariance_times(weights)) * kEloPerLogit *
           kEloPerLogit;
  }

  // `centre` with the interval of a's lead over b.
  Rating around(double centre, int a, int b) const {
    Eigen::VectorXd weights = Eigen::VectorXd::Zero(std::ssize(fixed_));
    weights[a] += 1;
    weights[b] -= 1;
    const Bound bound = graph_.bound_on_lead(a, b);
    const double margin = bound == Bound::Unknown
                              ? kWidestMargin
                              : std::min(kZ95 * std::sqrt(variance(weights)), kWidestMargin);
    return {centre, centre - margin, centre + margin, bound};
  }

 private:
  std::vector<std::optional<double>> fixed_;
  ResultGraph graph_;
  BradleyTerryFit strengths_;
  Uncertainty uncertainty_;
};

RatingFit::RatingFit(std::span<const std::optional<double>> fixed,
                     std::span<const Pairing> pairings)
    : model_(std::make_shared<const Model>(fixed, pairings)) {}

Rating RatingFit::rating(int player) const {
  Rating rating = model_->around(model_->elo(player), player, model_->anchor());
  rating.is_lead = model_->has_one_anchor();
  return rating;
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

// From 5 degrees of freedom on, its expansion in their inverse is within 0.01.
double student_95(double freedom) {
  constexpr std::array kFew = {12.706, 4.303, 3.182, 2.776};
  // A whole number must not be rounded down to the one before.
  if (const double whole = std::floor(freedom + 1e-6); whole <= kFew.size())
    return kFew[std::max(static_cast<int>(whole), 1) - 1];
  return kZ95 + (2.372 + (2.823 + 2.556 / freedom) / freedom) / freedom;
}

std::string point_or_bound(const Rating& rating) {
  if (rating.has_too_few_games()) return "unrated";
  if (rating.bound == Bound::Over) return fmt::format("over {}", std::lround(rating.low));
  if (rating.bound == Bound::Under) return fmt::format("under {}", std::lround(rating.high));
  return rating.bound == Bound::Unknown ? "unknown" : std::to_string(std::lround(rating.elo));
}

std::string to_string(const Rating& rating) {
  if (rating.has_too_few_games()) return "too few games";
  if (rating.bound != Bound::None) return point_or_bound(rating);
  return fmt::format("{} ({} to {})", point_or_bound(rating), std::lround(rating.low),
                     std::lround(rating.high));
}

}  // namespace tengen
