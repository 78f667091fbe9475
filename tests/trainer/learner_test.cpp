#include <numbers>

#include "game/symmetry.h"
#include "support/parallel.h"
#include "tests/helpers/helpers.h"
#include "trainer/learning/steps.h"

namespace tengen {
namespace {

// After `opening`, one search whose whole policy is on the next move.
GameRecord one_search(std::string_view opening, std::string_view move) {
  return {parse_points(std::string(opening) + std::string(move), {}),
          Result::Unfinished,
          {{0.5F, 0, 1}},
          {{point(move), 100}}};
}

TEST(ReplayBuffer, EachSampleHasItsOwnSymmetryOnBothBoardAndPolicy) {
  ReplayBuffer window({}, {});
  window.add(1, {one_search("b1", "c4")});
  std::set<std::pair<Point, Point>> expected;
  for (int number = 0; number < 8; ++number)
    expected.emplace(Symmetry({}, number)(point("b1")), Symmetry({}, number)(point("c4")));
  std::set<std::pair<Point, Point>> seen;
  Random random(1);
  for (int draw = 0; draw < 100; ++draw) {
    const Sample sample = window.sample(random);
    seen.emplace(sample.observation.opponent.first(), sample.policy.front().first);
    EXPECT_EQ(sample.policy.front().second, 1);
  }
  EXPECT_EQ(seen, expected);
}

TEST(ReplayBuffer, ObservesWhatReplayingTheGameWould) {
  const auto parts = [](const Observation& seen) {
    return std::tuple(seen.own, seen.opponent, seen.forbidden, seen.phase,
                      seen.is_forbidden_to_mover);
  };
  for (const char* const name : {"gomoku", "caro", "renju", "connect6"}) {
    const Rules rules = parse_rules(name);
    const GameRecord game{parse_points("h8a1i8c1j9e2j10a5b7", rules),
                          Result::Unfinished,
                          std::vector<SearchRecord>(9),
                          {}};
    ReplayBuffer window(rules, {});
    window.add(1, {game});
    Random random(1);
    for (int draw = 0; draw < 100; ++draw) {
      const Sample sample = window.sample(random);
      // No symmetry keeps the last move in place, so it tells which one was drawn.
      int number = 0;
      while (Symmetry(rules, number)(game.moves.back()) != sample.continuation.back()) ++number;
      Position position(rules);
      for (const Point move : std::span(game.moves).first(9 - sample.continuation.size()))
        position.play(Symmetry(rules, number)(move));
      EXPECT_EQ(parts(sample.observation), parts(observe(position))) << name;
    }
  }
}

TEST(ReplayBuffer, TheShortTermValueFollowsTheNextSearchesMoreThanTheResult) {
  // The searches favour Black throughout, who then loses.
  GameRecord game{parse_points("h8a1i9a3j7a5g6a7k10a9", {}), Result::WhiteWins, {}, {}};
  for (int search = 0; search < 10; ++search)
    game.searches.push_back({search % 2 == 0 ? 0.5F : -0.5F, 0, 0});
  ReplayBuffer window({}, {.result_weight = 1, .optimism = 0.25F});
  window.add(1, {game});
  Random random(1);
  Sample first;
  while (first.continuation.size() < 10) first = window.sample(random);
  EXPECT_EQ(first.value, -1);
  EXPECT_NEAR(first.short_term_value, 0.5, 0.1);
  EXPECT_EQ(first.optimism, 0.25F);
}

TEST(ReplayBuffer, KeepsTheNewestShareUpToItsCap) {
  ReplayBuffer window({}, {.share = 0.5F, .most_positions = 8});
  for (int generation = 1; generation <= 20; ++generation) {
    window.add(generation, {one_search("a1", "a2"), one_search("a1", "a3")});
    window.trim(std::int64_t{2} * generation);
    EXPECT_EQ(window.positions(), std::min((generation + 1) / 2 * 2, 8));
  }
  EXPECT_EQ(window.first_generation(), 17);
}

TEST(Optimizer, TakesAdamWsSteps) {
  const Net net = random_net(parse_rules("tictactoe"), {}, 1);
  const LearnerSettings settings{.batch = 2, .rate = 0.1F, .weight_decay = 0.5F};
  Optimizer optimizer(net);
  double weight = net.weights[0];
  double first = 0;
  double second = 0;
  for (int step = 1; step <= 30; ++step) {
    const double gradient = std::sin(step);
    const double rate = optimizer.rate(settings);
    optimizer.move_part(std::vector(net.weights.size(), static_cast<float>(2 * gradient)), settings,
                        0, 1);
    optimizer.end_step(settings);
    first = 0.9 * first + 0.1 * gradient;
    second = 0.997 * second + 0.003 * gradient * gradient;
    weight -= rate * (0.5 * weight + first / (1 - std::pow(0.9, step)) /
                                         std::sqrt(second / (1 - std::pow(0.997, step))));
    ASSERT_NEAR(optimizer.current.weights[0], weight, 1e-5);
  }
}

TEST(Optimizer, StepsGentlyAfterGrowing) {
  const LearnerSettings settings{.batch = 2, .weight_decay = 0};
  Optimizer optimizer(random_net({}, {.kind = NetKind::Pairs}, 1));
  std::uint64_t seed = 1;
  // The furthest that a step moves any weight.
  const auto step = [&] {
    const Net before = optimizer.current;
    optimizer.move_part(random_net({}, before.shape, ++seed).weights, settings, 0, 1);
    optimizer.end_step(settings);
    float furthest = 0;
    for (std::size_t at = 0; at < before.weights.size(); ++at)
      furthest = std::max(furthest, std::abs(optimizer.current.weights[at] - before.weights[at]));
    return furthest;
  };
  while (optimizer.steps < 30) step();
  const float usual = step();
  optimizer.grow({.kind = NetKind::Pairs, .layers = 2}, 1);
  for (int count = 0; count < 10; ++count) EXPECT_LT(step(), usual / 10);
}

TEST(Soap, MovesAtFullSpeedAlongANarrowSlantedValley) {
  const TensorSpec spec{.name = "layer", .shape = {1, 2}};
  std::vector<float> first(3);
  std::vector<float> second(3);
  std::vector<float> state(soap_state_size(spec));
  std::vector<float> change;
  for (int step = 1; step <= 1500; ++step) {
    // Steep and swinging one way, and faint but steady across that. Adam would make 0.01 of it.
    const float swing = step % 2 == 0 ? 1 : -1;
    change = {swing + 0.01F, swing - 0.01F, swing};
    soap_direction(spec, change, {first.data(), second.data()}, state.data(), step);
  }
  EXPECT_NEAR((change[0] - change[1]) / std::numbers::sqrt2, 0.6, 0.05);
}

TEST(Optimizer, AnyNumberOfPartsMovesEachWeightOnceAndWithinItsLimit) {
  const Net net = random_net({}, {.layers = 2}, 1);
  const LearnerSettings settings{.rate = 200};
  const std::vector<float> gradient = random_net({}, {.layers = 2}, 2).weights;
  std::vector<Optimizer> optimizers(2, Optimizer(net));
  optimizers[0].move_part(gradient, settings, 0, 1);
  for (int part = 0; part < 5; ++part) optimizers[1].move_part(gradient, settings, part, 5);
  EXPECT_EQ(optimizers[0].current.weights, optimizers[1].current.weights);
  EXPECT_EQ(std::ranges::max(optimizers[0].current.tensor("layer1.neighbours")), 1);
  EXPECT_EQ(std::ranges::max(optimizers[0].current.tensor("layer1.weight")), 4);
}

TEST(ReplayBuffer, DrawsPositionsThatTacticsSettleLessOften) {
  ReplayBuffer window({}, {.settled_weight = 0.25F});
  window.add(1, {one_search("h8", "h9"), one_search("a1o15a2o13a3o11a4", "a5")});
  Random random(1);
  int forced = 0;
  for (int draw = 0; draw < 2000; ++draw)
    forced += window.sample(random).observation.own.empty() ? 0 : 1;
  EXPECT_NEAR(forced, 400, 60);
}

TEST(ReplayBuffer, SamplesDependOnNeitherEarlierDrawsNorDroppedGames) {
  const std::vector games = {one_search("h8", "h9"), one_search("a1o15a2o13a3o11a4", "a5"),
                             one_search("h8i9", "j10")};
  const ReplaySettings settings{.most_positions = 3};
  ReplayBuffer used({}, settings);
  used.add(1, {games[1], games[0]});
  for_each_index(40, 4, [&](int seed) {
    Random random(seed);
    used.sample(random);
  });
  used.add(2, games);
  used.trim(100);
  for_each_index(200, 4, [&](int seed) {
    ReplayBuffer fresh({}, settings);
    fresh.add(2, games);
    Random random(seed);
    Random same(seed);
    const Sample got = used.sample(random);
    const Sample expected = fresh.sample(same);
    EXPECT_EQ(got.observation.opponent, expected.observation.opponent);
    EXPECT_EQ(got.policy, expected.policy);
  });
}

TEST(Learner, ThreadsShareABatchWithoutChangingItsGradient) {
  ReplayBuffer window({}, {});
  window.add(1, {one_search("h8i9", "j10"), one_search("b1c2d2", "c4")});
  std::vector<Optimizer> optimizers(2, Optimizer(random_net({}, {}, 1)));
  learn(optimizers[0], window, {.batch = 50}, 1, 1, {1}, {});
  learn(optimizers[1], window, {.batch = 50}, 1, 1, {3}, {});
  EXPECT_THAT(optimizers[1].first_moment,
              testing::Pointwise(testing::FloatNear(1e-6F), optimizers[0].first_moment));
  EXPECT_GT(std::ranges::max(optimizers[0].first_moment), 1e-3);
}

}  // namespace
}  // namespace tengen
