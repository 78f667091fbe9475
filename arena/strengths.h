// The maximum-likelihood strengths under the Bradley-Terry model, in logits. Only arena/ uses this.
#pragma once

#include <Eigen/SparseCholesky>
#include <cmath>
#include <numbers>
#include <optional>

#include "arena/pairing.h"

namespace tengen {

inline constexpr double kEloPerLogit = 400 / std::numbers::ln10;

inline double logistic(double logit) { return 1 / (1 + std::exp(-logit)); }

// Games between two players, of which `a` took `points`.
struct Link {
  int a;
  int b;
  double games;
  double points;
};

class BradleyTerryFit {
 public:
  // `fixed` has an entry for each player: its Elo, if that is given.
  BradleyTerryFit(std::span<const std::optional<double>> fixed, std::span<const Link> links);

  double operator[](int player) const { return strengths_[player]; }
  // The strengths' covariance, if all games were independent, times `weights`.
  Eigen::VectorXd covariance_times(const Eigen::VectorXd& weights) const;
  Eigen::VectorXd covariances_of(int player) const;

 private:
  // 0 for a player whose rating is fixed, and otherwise 1.
  Eigen::VectorXd is_free_;
  Eigen::VectorXd strengths_;
  Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>> hessian_;
};

}  // namespace tengen
