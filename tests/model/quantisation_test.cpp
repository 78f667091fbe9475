#include <cmath>
#include <iostream>
#include <valarray>

#include "model/cpu/evaluators.h"
#include "model/shipped_nets.h"
#include "support/text.h"
#include "tests/helpers/helpers.h"

namespace tengen {
namespace {

constexpr float kMostValueError = 0.03F;
constexpr float kMostPriorError = 0.02F;

Evaluation evaluation_of(Evaluator& evaluator, const Position& position) {
  const Leaf leaf{observe(position), position.legal_moves()};
  Evaluation evaluation;
  evaluator.evaluate({&leaf, 1}, {&evaluation, 1});
  return evaluation;
}

// Nothing in training holds the level of a position's logits, so only their priors are compared.
std::valarray<float> priors_of(const Evaluation& evaluation) {
  const std::valarray<float> logits(evaluation.logits.data(), evaluation.rated.size());
  const std::valarray<float> weights = std::exp(logits - logits.max());
  return weights / weights.sum();
}

Position with_random_stones(const Rules& rules, int stones, Random& random) {
  Position position(rules);
  for (int tries = 0; position.move_count() < stones && tries < 2 * stones; ++tries) {
    const PointSet legal = position.legal_moves();
    position.play(legal.nth(random.below(legal.size())));
    if (position.is_over()) position.undo();
  }
  return position;
}

// A third each: of games that the policy plays, with scattered stones, and crowded.
std::vector<Position> varied_positions(const Rules& rules, Evaluator& policy, int count) {
  Random random(1);
  std::vector<Position> positions;
  for (Position game(rules); std::ssize(positions) < count / 3;) {
    if (game.is_over()) game = with_random_stones(rules, random.below(4), random);
    positions.push_back(game);
    const Evaluation evaluation = evaluation_of(policy, game);
    const std::valarray<float> priors = priors_of(evaluation);
    int chosen = 0;
    for (double left = random.uniform();
         chosen + 1 < evaluation.rated.size() && (left -= priors[chosen]) > 0;)
      ++chosen;
    game.play(evaluation.rated.nth(chosen));
  }
  while (std::ssize(positions) < count) {
    const int quarter = rules.area() / 4;
    const int stones =
        positions.size() % 2 == 0 ? random.below(quarter) : random.between(quarter, 3 * quarter);
    positions.push_back(with_random_stones(rules, stones, random));
  }
  return positions;
}

void expect_quantised_like_floats(const std::string& name, const Net& net, const Rules& rules,
                                  int count) {
  const std::unique_ptr<Evaluator> quantised = cpu_evaluators(net)(rules);
  const std::unique_ptr<Evaluator> floats = cpu_evaluators(net, 1, Precision::Float)(rules);
  float value_error = 0;
  float prior_error = 0;
  for (const Position& position : varied_positions(rules, *quantised, count)) {
    const Evaluation got = evaluation_of(*quantised, position);
    const Evaluation expected = evaluation_of(*floats, position);
    ASSERT_EQ(got.rated, expected.rated);
    value_error = std::max(value_error, std::abs(got.value - expected.value));
    if (!got.rated.empty())
      prior_error = std::max(prior_error, std::abs(priors_of(got) - priors_of(expected)).max());
  }
  std::cout << fmt::format("{}: values within {:.4f}, priors within {:.4f}\n", name, value_error,
                           prior_error);
  EXPECT_LT(value_error, kMostValueError) << name;
  EXPECT_LT(prior_error, kMostPriorError) << name;
  EXPECT_GT(value_error, 0) << name;
}

// TENGEN_NETS names another folder of nets to measure, such as a run's checkpoints.
TEST(Quantisation, ChangesNoValueOrPriorOfAShippedNetByMuch) {
  const char* const other = std::getenv("TENGEN_NETS");  // NOLINT(concurrency-mt-unsafe)
  int nets = 0;
  for (const auto& file :
       std::filesystem::directory_iterator(other != nullptr ? other : TENGEN_SOURCE_DIR "/nets")) {
    if (file.path().extension() != ".safetensors") continue;
    const Net net = load_net(file);
    expect_quantised_like_floats(file.path().stem(), net, net.rules, 5000);
    ++nets;
  }
  EXPECT_GT(nets, 0);
}

TEST(Quantisation, ChangesLittleOnBoardsThatANetHasNotLearnt) {
  for (const char* const game : {"gomoku:20", "standard:13", "connect6:15", "caro:22"}) {
    const Rules rules = parse_rules(game);
    expect_quantised_like_floats(game, shipped_net(rules), rules, 150);
  }
}

TEST(PublicData, ACrowdedPositionHasItsFloatValue) {
  if (test_data().empty()) GTEST_SKIP() << "TENGEN_TEST_DATA is not set";
  const Position position =
      after("standard", trim(contents(test_data() / "faults/standard-crowded.txt")));
  const Rules& rules = position.rules();
  EXPECT_NEAR(
      evaluation_of(*cpu_evaluators(shipped_net(rules))(rules), position).value,
      evaluation_of(*cpu_evaluators(shipped_net(rules), 1, Precision::Float)(rules), position)
          .value,
      kMostValueError);
}

}  // namespace
}  // namespace tengen
