#include "model/shipped_nets.h"

#include <valarray>

#include "model/cpu_evaluators.h"
#include "model/torch/backend.h"
#include "tests/helpers/nets.h"

namespace tengen {
namespace {

std::valarray<float> priors_of(const Evaluation& evaluation) {
  const std::valarray<float> logits(evaluation.logits.data(), evaluation.rated.size());
  const std::valarray<float> weights = std::exp(logits - logits.max());
  return weights / weights.sum();
}

// Nothing in training holds the level of a position's logits, so only their priors are compared.
TEST(ShippedNets, LoseLittleToRoundingOnAnyBoard) {
  for (const char* const game : {"tictactoe", "gomoku", "gomoku:20", "standard:13", "renju",
                                 "connect6:15", "caro:20", "caro6", "connect4"}) {
    SCOPED_TRACE(game);
    const Rules rules = parse_rules(game);
    const Net net = shipped_net(rules);
    const std::vector<Leaf> leaves = some_leaves(rules);
    const std::vector<Evaluation> fast = evaluate(cpu_evaluators(net), rules, leaves);
    const std::vector<Evaluation> plain = evaluate(plain_evaluators(net), rules, leaves);
    double value_errors = 0;
    double misplaced_priors = 0;
    for (std::size_t leaf = 0; leaf < leaves.size(); ++leaf) {
      ASSERT_NEAR(fast[leaf].value, plain[leaf].value, 0.08);
      ASSERT_EQ(fast[leaf].rated, plain[leaf].rated);
      value_errors += std::abs(fast[leaf].value - plain[leaf].value);
      if (!plain[leaf].rated.empty())
        misplaced_priors += std::abs(priors_of(fast[leaf]) - priors_of(plain[leaf])).sum() / 2;
    }
    EXPECT_LT(value_errors / static_cast<double>(leaves.size()), 0.005);
    EXPECT_LT(misplaced_priors / static_cast<double>(leaves.size()), 0.02);
  }
}

}  // namespace
}  // namespace tengen
