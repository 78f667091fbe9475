#include "arena/pool.h"

#include <algorithm>
#include <map>

#include "arena/strengths.h"

namespace tengen {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

constexpr int kSmallestRound = 4;
// Rounds are capped, so that losing one round's results costs little.
constexpr int kLargestRound = 128;

// The variance of the difference between two entries.
double variance_between(const MatrixXd& covariance, int a, int b) {
  return covariance(a, a) + covariance(b, b) - 2 * covariance(a, b);
}

// The covariance of the ratings that a design names, as it would be after more games.
class CovarianceForecast {
 public:
  CovarianceForecast(const PoolDesign& design, const BradleyTerryFit& strengths) {
    std::map<int, int> rows;
    std::vector<int> players;
    const auto row_of = [&](int player) {
      const auto [entry, is_new] = rows.emplace(player, players.size());
      if (is_new) players.push_back(player);
      return entry->second;
    };
    for (const int target : design.targets) row_of(target);
    const Eigen::Index targets = std::ssize(players);
    for (const auto& [a, b, cost] : design.choices)
      choices_.push_back({row_of(a), row_of(b), 0, cost});
    const Eigen::Index count = std::ssize(players);
    covariance_.resize(count, count);
    for (Eigen::Index column = 0; column < count; ++column) {
      const VectorXd all = strengths.covariances_of(players[column]);
      for (Eigen::Index row = 0; row < count; ++row) covariance_(row, column) = all[players[row]];
    }
    influence_ = covariance_.topRows(targets);
    if (design.is_relative) influence_.rowwise() -= influence_.colwise().mean().eval();
    gain_ = influence_.transpose() * influence_;
    for (Choice& choice : choices_) {
      // An uncertain lead is likelier to give even games than its best guess says (MacKay, 1992).
      const double variance = variance_between(covariance_, choice.a, choice.b);
      const double expected =
          logistic((strengths[players[choice.a]] - strengths[players[choice.b]]) /
                   std::sqrt(1 + std::numbers::pi * variance / 8));
      choice.information = 2 * expected * (1 - expected);
    }
  }

  // The index of the best choice, whose games then count as played.
  std::size_t take_best() {
    const auto best = std::ranges::max_element(choices_, {}, [&](const Choice& choice) {
      return step_of(choice) * variance_between(gain_, choice.a, choice.b) / choice.cost;
    });
    // Update the covariance by Sherman-Morrison, and the two matrices derived from it.
    const double step = step_of(*best);
    const VectorXd covariance_change = covariance_.col(best->a) - covariance_.col(best->b);
    const VectorXd influence_change = influence_.col(best->a) - influence_.col(best->b);
    const VectorXd shared = influence_.transpose() * influence_change -
                            (step * influence_change.squaredNorm() / 2) * covariance_change;
    covariance_.noalias() -= (step * covariance_change) * covariance_change.transpose();
    influence_.noalias() -= (step * influence_change) * covariance_change.transpose();
    gain_.noalias() -= (step * covariance_change) * shared.transpose();
    gain_.noalias() -= (step * shared) * covariance_change.transpose();
    return best - choices_.begin();
  }

 private:
  struct Choice {
    // `a` and `b` are rows of the matrices.
    int a;
    int b;
    // The Fisher information of a game pair.
    double information;
    double cost;
  };

  double step_of(const Choice& choice) const {
    return 1 / (1 / choice.information + variance_between(covariance_, choice.a, choice.b));
  }

  std::vector<Choice> choices_;
  MatrixXd covariance_;
  // Each player's covariance with each figure that matters.
  MatrixXd influence_;
  // The Gram matrix of `influence_`, which gives any choice's gain at once.
  MatrixXd gain_;
};

}  // namespace

PoolDesign open_pool(int players) {
  PoolDesign design{.fixed = std::vector<std::optional<double>>(players), .is_relative = true};
  design.fixed.back() = 0;
  for (int a = 0; a < players; ++a) {
    design.targets.push_back(a);
    if (a > 0) design.alike.emplace_back(a - 1, a);
    for (int b = a + 1; b < players; ++b) design.choices.push_back({a, b});
  }
  return design;
}

std::vector<Opponents> choose_opponents(const PoolDesign& design, std::span<const Pairing> results,
                                        int count) {
  std::vector<Link> links;
  for (const Pairing& pairing : results)
    links.push_back({pairing.a, pairing.b, 1.0 * pairing.games(), pairing.points()});
  // The prior is one drawn game for each such pair.
  for (const auto& [a, b] : design.alike) links.push_back({a, b, 1, 0.5});
  CovarianceForecast forecast(design, BradleyTerryFit(design.fixed, links));
  std::vector<Opponents> chosen(count);
  for (Opponents& opponents : chosen) {
    const PoolDesign::Choice& choice = design.choices[forecast.take_best()];
    opponents = {choice.a, choice.b};
  }
  return chosen;
}

int round_size(int played, int games) {
  return std::min(std::clamp(played / 6, kSmallestRound, kLargestRound), (games - played + 1) / 2);
}

}  // namespace tengen
