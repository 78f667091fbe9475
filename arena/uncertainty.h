// How far a fit of ratings may be from the truth. It is the cluster-robust "sandwich" estimate, in
// which all games from one opening are one observation. Only arena/ itself includes this.
#pragma once

#include "arena/strengths.h"

namespace tengen {

// How often the pairing has played each pair of games, on average; at least 1.
double repeats_in(const Pairing& pairing);

class Uncertainty {
 public:
  Uncertainty(const Strengths& strengths, std::span<const Pairing> pairings);

  // Of the figure that each player's points move by its `influence`. Few openings tell little of
  // their own spread, so it is widened to give Student's 95% interval where the normal one is
  // taken.
  double variance(const Eigen::VectorXd& influence) const;

 private:
  // A cluster's games in one pairing.
  struct Part {
    std::uint64_t opening;
    std::size_t pairing;
    // Points above those expected.
    double residual;
    // How much of the pairing's variance is estimated from it.
    double weight;
  };
  struct Term {
    int a;
    int b;
    // Of the pairing's points.
    double variance = 0;
    // The sum of the squared weights of the clusters that no other pairing has.
    double own_weights = 0;
  };

  std::vector<Term> terms_;
  // The clusters that several pairings have.
  std::vector<std::vector<Part>> shared_;
};

}  // namespace tengen
