// Plans that no back end was written for.
#include "model/cpu/gradients.h"
#include "model/onnx/onnx.h"
#include "model/plan/planner.h"
#include "model/torch/backend.h"
#include "selfplay/workers.h"
#include "support/error.h"
#include "tests/helpers/nets.h"
#include "trainer/learning/steps.h"

namespace tengen {
namespace {

using testing::ThrowsMessage;

constexpr NetShape kPairs = {.kind = NetKind::Pairs, .channels = 16};

TEST(Plan, EveryBackEndPlaysAnUnusualOneAlike) {
  for (const NetKind kind : {NetKind::Pairs, NetKind::Resnet, NetKind::Lines}) {
    SCOPED_TRACE(name_of(kind));
    const Net net = unusual_net({.kind = kind, .channels = 16});
    const std::vector<Leaf> leaves = some_leaves(net.rules);
    const std::vector<Evaluation> expected = evaluate(plain_evaluators(net), net.rules, leaves);
    const auto expect_alike = [&](const EvaluatorFactory& evaluators, float tolerance) {
      expect_close(leaves, evaluate(evaluators, net.rules, leaves), expected, tolerance);
    };
    expect_alike(gpu_evaluators(net, {}, FloatType::Float32), 1e-4F);
    for_each_instruction_set([&] {
      expect_alike(cpu_evaluators(net, 1, Precision::Float), 1e-3F);
      if (kind == NetKind::Pairs) expect_alike(cpu_evaluators(net), 5e-3F);
    });
    EXPECT_THAT(encode_onnx(net, net.rules), HasSubstr("aside.weight"));
  }
}

TEST(Plan, PlayLeavesOutWhatOnlyOtherHeadsNeed) {
  const Plan plan = unusual_net(kPairs).plan;
  EXPECT_EQ(plan.for_play().steps.size(), plan.steps.size() - 4);
}

TEST(Plan, EveryHeadIsLearntByItsOwnEntry) {
  const Net net = unusual_net(kPairs);
  ReplayBuffer window(net.rules, {.result_weight = 1});
  window.add(
      1, play_games(net.rules, {.games = 2, .max_stones = 200, .simulations = 2, .openings = {}},
                    cpu_evaluators(net), 1, 1, {})
             .games);
  std::vector<Sample> samples;
  for (Random random(1); samples.size() < 30;) {
    // The empty board's points tie for the maximum with different derivatives.
    if (Sample sample = window.sample(random); !sample.observation.opponent.empty())
      samples.push_back(std::move(sample));
  }
  std::vector<float> got(net.weights.size());
  std::vector<float> expected(net.weights.size());
  EXPECT_THAT(
      add_gradients(net, samples, got),
      testing::Pointwise(testing::DoubleNear(1e-3), sum_gradients_plainly(net, samples, expected)));
  EXPECT_THAT(got, testing::Pointwise(testing::FloatNear(1e-3F), expected));

  Optimizer optimizer(net);
  const Losses first = learn(optimizer, window, {.batch = 64}, 3, 1, {}, {});
  learn(optimizer, window, {.batch = 64}, 60, 1, {}, {});
  const Losses last = learn(optimizer, window, {.batch = 64}, 3, 1, {}, {});
  ASSERT_EQ(last.size(), 4U);
  EXPECT_EQ(last[3].head, "reply");
  for (std::size_t head = 0; head < last.size(); ++head)
    EXPECT_LT(last[head].loss, 0.9 * first[head].loss) << last[head].head;
}

TEST(Plan, ABackEndRefusesWhatItCannotRun) {
  const auto with_layer = [](int width, bool relu) {
    Planner net(kPairs);
    const int layer = net.linear("odd", Planner::kInput, width, {.relu = relu});
    const int logits = net.output("logits", layer, 1);
    const int value = net.output("outcome", net.pool(Planner::kInput), 1);
    return random_net({}, kPairs, net.finish({policy_head(logits), value_head(value)}), 1);
  };
  const auto names_it = ThrowsMessage<InputError>(HasSubstr("the step 'odd'"));
  EXPECT_THAT([&] { cpu_evaluators(with_layer(16, false)); }, names_it);
  EXPECT_NO_THROW(cpu_evaluators(with_layer(16, false), 1, Precision::Float)({}));
  EXPECT_THAT([&] { cpu_evaluators(with_layer(20, true)); }, names_it);
  EXPECT_THAT([&] { cpu_evaluators(with_layer(20, true), 1, Precision::Float)({}); }, names_it);
  EXPECT_THAT([] { cpu_evaluators(unusual_net({.channels = 16})); },
              ThrowsMessage<InputError>(HasSubstr("only the usual layers")));
}

TEST(Plan, IsNeverReplacedByTheUsualOneOfItsShape) {
  EXPECT_THAT([] { cpu_evaluators(unusual_net({NetKind::Resnet, 24})); },
              ThrowsMessage<InputError>(HasSubstr("the plan of its shape")));
}

TEST(Plan, StepsThatDoNotFitAreRefused) {
  Planner net(kPairs);
  EXPECT_THAT([&] { net.linear("a", Planner::kInput, 32, {.residual = Planner::kInput}); },
              ThrowsMessage<InputError>(HasSubstr("'a' in the net's plan needs a residual")));
  EXPECT_THAT([&] { net.linear("a", Planner::kInput, 16); },
              ThrowsMessage<InputError>(HasSubstr("two tensors")));
  EXPECT_THAT([&] { Planner(kPairs).linear("point.forbidden", Planner::kInput, 16); },
              ThrowsMessage<InputError>(HasSubstr("a name of its own")));
  EXPECT_THAT(
      [] {
        Planner planner(kPairs);
        planner.linear("c", planner.output("b", Planner::kInput, 1), 16);
      },
      ThrowsMessage<InputError>(HasSubstr("'c' in the net's plan needs an input")));
  net.linear("forgotten", Planner::kInput, 16);
  const std::vector heads = {policy_head(net.output("logits", Planner::kInput, 1)),
                             value_head(net.output("outcome", net.pool(Planner::kInput), 1))};
  EXPECT_THAT([&] { net.finish(heads); }, ThrowsMessage<InputError>(HasSubstr("'forgotten'")));
}

TEST(Losses, HaveTheirDefinitionsValuesAndSlopes) {
  const std::vector<float> outputs = {0.5F, -1, 30, 2};
  const std::vector<float> targets = {0.25F, 0, kNoTarget, 0.75F};
  std::vector<float> gradient(outputs.size());
  const double sum = std::exp(0.5) + std::exp(-1) + std::exp(2);
  EXPECT_NEAR(softmax_loss(outputs, targets, gradient), std::log(sum) - 0.25 * 0.5 - 0.75 * 2,
              1e-6);
  const double chance = (1 + std::tanh(0.5)) / 2;
  EXPECT_NEAR(tanh_loss(std::span(outputs).first(1), targets, gradient),
              -0.625 * std::log(chance) - 0.375 * std::log(1 - chance), 1e-6);
  for (const Head::Loss loss : {softmax_loss, tanh_loss}) {
    std::vector<float> slopes(outputs.size());
    const double before = loss(outputs, targets, slopes);
    for (std::size_t at = 0; at < outputs.size(); ++at) {
      std::vector<float> moved = outputs;
      moved[at] += 0.01F;
      EXPECT_NEAR((loss(moved, targets, gradient) - before) / 0.01, slopes[at], 0.01);
    }
  }
}

}  // namespace
}  // namespace tengen
