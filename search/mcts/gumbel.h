// The Gumbel root of Danihelka et al., "Policy improvement by planning with Gumbel" (2022): sample
// moves without replacement, share the simulations among them by sequential halving, and learn
// from the policy that their values improve.
#pragma once

#include <vector>

#include "search/mcts/node.h"
#include "support/random.h"

namespace tengen {

class GumbelRoot {
 public:
  // In all three methods, `edges` are the root's.
  void start(std::span<const Edge> edges, int candidates, int simulations, Random& random);
  // The edge for the next simulation. Some edge must not be a proven loss.
  int next(std::span<const Edge> edges);
  // The edge that `next` will probably give.
  int likely_next() const;
  void prefetch() const;
  // The edge to play.
  int winner(std::span<const Edge> edges);

 private:
  struct Entry {
    int edge;
    // The Gumbel sample plus the logarithm of the prior.
    float noisy_logit;
  };

  void drop_losses(std::span<const Edge> edges);
  void rank(std::span<const Edge> edges);
  void plan_round();

  // Sequential halving still considers the first `contenders_`. The rest replace proven losses.
  std::vector<Entry> entries_;
  int contenders_ = 0;
  int simulations_left_ = 0;
  int left_in_round_ = 0;
};

// For each edge, its probability under the improved policy. Proven losses get none.
std::vector<float> improved_policy(const Node& root, std::span<const Edge> edges);

}  // namespace tengen
