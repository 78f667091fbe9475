#include "arena/strengths.h"

namespace tengen {
namespace {

// A prior so weak that it matters only for a player with no games.
constexpr double kPriorPrecision = 1e-6;

}  // namespace

BradleyTerryFit::BradleyTerryFit(std::span<const std::optional<double>> fixed,
                                 std::span<const Link> links)
    : is_free_(fixed.size()), strengths_(fixed.size()) {
  const int count = static_cast<int>(fixed.size());
  for (int player = 0; player < count; ++player) {
    is_free_[player] = fixed[player] ? 0 : 1;
    strengths_[player] = fixed[player].value_or(0) / kEloPerLogit;
  }
  // Newton's method maximises the likelihood.
  Eigen::SparseMatrix<double> hessian(count, count);
  for (int round = 0; round < 200; ++round) {
    Eigen::VectorXd gradient = -kPriorPrecision * strengths_;
    std::vector<Eigen::Triplet<double>> terms;
    terms.reserve(count + 3 * links.size());
    for (int player = 0; player < count; ++player)
      terms.emplace_back(player, player, kPriorPrecision);
    for (const auto& [a, b, games, points] : links) {
      const double expected = logistic(strengths_[a] - strengths_[b]);
      gradient[a] += points - games * expected;
      gradient[b] -= points - games * expected;
      const double weight = games * expected * (1 - expected);
      terms.emplace_back(a, a, weight);
      terms.emplace_back(b, b, weight);
      // The solver reads the lower triangle.
      terms.emplace_back(std::max(a, b), std::min(a, b), -weight * is_free_[a] * is_free_[b]);
    }
    hessian.setFromTriplets(terms.begin(), terms.end());
    if (round == 0) hessian_.analyzePattern(hessian);
    hessian_.factorize(hessian);
    const Eigen::VectorXd step = covariance_times(gradient);
    const double longest = step.cwiseAbs().maxCoeff();
    strengths_ += step / std::max(longest, 1.0);
    if (longest < 1e-8) break;
  }
}

Eigen::VectorXd BradleyTerryFit::covariance_times(const Eigen::VectorXd& weights) const {
  return hessian_.solve(weights.cwiseProduct(is_free_));
}

Eigen::VectorXd BradleyTerryFit::covariances_of(int player) const {
  return covariance_times(Eigen::VectorXd::Unit(strengths_.size(), player));
}

}  // namespace tengen
