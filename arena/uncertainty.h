// The standard errors of a fit of ratings. They are the cluster-robust "sandwich" estimate, in
// which all games from one opening are one observation. Only arena/ itself includes this.
#pragma once

#include "arena/strengths.h"

namespace tengen {

// How often the pairing has played each pair of games, on average; at least 1.
double repeats_in(const Pairing& pairing);

class Uncertainty {
 public:
  Uncertainty(const BradleyTerryFit& strengths, std::span<const Pairing> pairings);

  // The variance of a figure that each player's points move by its `influence`. With few openings
  // it is inflated, so that a normal 95% interval matches Student's.
  double variance(const Eigen::VectorXd& influence) const;

 private:
  // A cluster's games in one pairing.
  struct Part {
    std::uint64_t opening;
    std::size_t pairing;
    // The points above those expected.
    double residual;
    // How much of the pairing's variance is estimated from it.
    double weight;
  };
  struct Term {
    int a;
    int b;
    // The variance of the pairing's points.
    double variance = 0;
    // The sum of the squared weights of the clusters that no other pairing has.
    double own_weights = 0;
  };

  std::vector<Term> terms_;
  // The clusters that several pairings have.
  std::vector<std::vector<Part>> shared_;
};

}  // namespace tengen
