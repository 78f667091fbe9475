// The `cells` net, and any net in a game with passes, extra planes or several planes of policy.
#include "model/input/cells.h"

#include "game/mechanics.h"
#include "model/growth.h"
#include "model/shipped_nets.h"
#include "model/torch/backend.h"
#include "tests/helpers/nets.h"
#include "tests/helpers/own_games.h"
#include "trainer/learning/replay_buffer.h"

namespace tengen {
namespace {

std::vector<Rules> games_without_rows() {
  return {parse_rules("othello:6"), parse_rules("go:5x4"), add_plugin(own_games::kings()),
          add_plugin(own_games::rooks())};
}

NetShape cells_shape(int channels) {
  return {.kind = NetKind::Cells, .channels = channels, .layers = 2};
}

TEST(Cells, RowsAndClassesSayWhatIsAroundASite) {
  const Position position = after("go:7", "a1 b1 c1 a2 g7");
  CellReader reader(position.rules());
  const CellSite site = reader.read(observe(position))[1];
  // White is to move, and b1 is its own. To the right are Black's c1 and the empty d1, and to the
  // left the captured a1 and the edge.
  EXPECT_EQ(site.rows[0], (1 * CellTable::kArms + 2 * 4) * CellTable::kArms + 3);
  EXPECT_THAT(site.neighbours, ElementsAre(2, 9, 8, 7, 0, 1, 1, 1));
  EXPECT_THAT(site.classes, ElementsAre(6, 16, 28, 41, 52, 67, 79, 91));
  for (const Rules& rules : games_without_rows()) {
    const CellTable table(rules);
    CellReader other(rules);
    for (const Leaf& leaf : some_leaves(rules)) {
      for (const CellSite& each : other.read(leaf.observation)) {
        ASSERT_TRUE(std::ranges::is_sorted(each.rows));
        ASSERT_LT(each.rows.back(), table.rows());
        ASSERT_LT(each.classes.back(), table.classes());
      }
    }
  }
}

TEST(Cells, TheVectorCodeMatchesLibTorchAndIsTheSameOnEveryProcessor) {
  for (int channels = 0; const Rules& rules : games_without_rows()) {
    const Net net = lively_net(rules, cells_shape(channels += 16));
    const std::vector<Leaf> leaves = some_leaves(rules);
    const std::vector<Evaluation> plain = evaluate(plain_evaluators(net), rules, leaves);
    const std::vector<Evaluation> first = evaluate(cpu_evaluators(net, 1), rules, leaves);
    expect_close(leaves, first, plain, 0.02F);
    for_each_instruction_set([&] {
      expect_close(leaves, evaluate(cpu_evaluators(net, 1, Precision::Float), rules, leaves), plain,
                   1e-4F);
      expect_close(leaves, evaluate(cpu_evaluators(net, 1), rules, leaves), first, 0);
    });
  }
}

TEST(Cells, TheVectorCodeMatchesLibTorchOnABoardThatTheNetHasNotLearnt) {
  const Net net = lively_net(parse_rules("go:5x4"), cells_shape(16));
  const Rules rules = parse_rules("go");
  const std::vector<Leaf> leaves = some_leaves(rules);
  expect_close(leaves, evaluate(cpu_evaluators(net, 1, Precision::Float), rules, leaves),
               evaluate(plain_evaluators(net), rules, leaves), 1e-4F);
}

TEST(Cells, AtTheLimitsOfItsWeightsNoSumOverflows) {
  const Rules rules = parse_rules("go:5");
  Net net = lively_net(rules, cells_shape(32));
  std::ranges::fill(weights_of(net, "cells.table"), kCellEntryLimit);
  std::ranges::fill(weights_of(net, "layer0.neighbours"), kNeighbourWeightLimit);
  for (float& weight : weights_of(net, "layer0.weight")) weight /= 50;
  const std::vector<Leaf> leaves = some_leaves(rules);
  expect_close(leaves, evaluate(cpu_evaluators(net, 1), rules, leaves),
               evaluate(plain_evaluators(net), rules, leaves), 0.05F);
}

TEST(Cells, QuantisationHardlyChangesTheShippedNets) {
  for (const char* const game : {"othello", "go"}) {
    const Net net = shipped_net(parse_rules(game));
    const std::vector<Leaf> leaves = some_leaves(net.rules);
    const std::vector<Evaluation> quick = evaluate(cpu_evaluators(net, 1), net.rules, leaves);
    const std::vector<Evaluation> exact =
        evaluate(cpu_evaluators(net, 1, Precision::Float), net.rules, leaves);
    double error = 0;
    for (std::size_t at = 0; at < leaves.size(); ++at)
      error += std::abs(quick[at].value - exact[at].value);
    EXPECT_GT(error, 0);
    EXPECT_LT(error / static_cast<double>(leaves.size()), 0.003) << game;
  }
}

TEST(Cells, ItsGradientsMatchLibTorchs) {
  for (int channels = 0; const Rules& rules : games_without_rows()) {
    const Net net = lively_net(rules, cells_shape(channels += 16));
    std::vector<Sample> samples = samples_of(some_leaves(rules));
    for (Sample& sample : samples) {
      sample.final_own = sample.observation.opponent;
      if (sample.observation.legal.contains(kPassMove)) sample.policy.back().first = kPassMove;
    }
    std::vector<float> expected(net.weights.size());
    const std::vector<double> plain = sum_gradients_plainly(net, samples, expected);
    ASSERT_EQ(plain.size(), 3U);
    EXPECT_GT(plain.back(), 0);
    for_each_instruction_set([&] {
      std::vector<float> got(net.weights.size());
      EXPECT_THAT(sum_gradients(net, samples, got),
                  testing::Pointwise(testing::DoubleNear(1e-3), plain));
      for (std::size_t at = 0; at < got.size(); ++at)
        ASSERT_NEAR(got[at], expected[at], 1e-3 * (1 + std::abs(expected[at]))) << at;
    });
  }
}

TEST(Policies, TheLossIsThatOfTheLogitsThatASearchGets) {
  for (const Rules& rules : games_without_rows()) {
    const Net net = lively_net(rules, cells_shape(16));
    const std::vector<Leaf> leaves = some_leaves(rules);
    const std::vector<Evaluation> evaluations = evaluate(plain_evaluators(net), rules, leaves);
    std::vector<Sample> samples;
    double loss = 0;
    for (std::size_t at = 0; at < leaves.size(); ++at) {
      const int count = leaves[at].moves.size();
      samples.push_back({leaves[at].observation, {{leaves[at].moves.nth(count - 1), 1}}});
      double sum = 0;
      for (int move = 0; move < count; ++move) sum += std::exp(evaluations[at].logits[move]);
      loss += std::log(sum) - evaluations[at].logits[count - 1];
    }
    std::vector<float> gradient(net.weights.size());
    EXPECT_NEAR(sum_gradients(net, samples, gradient)[kPolicyHead], loss, 1e-4 * loss);
  }
}

TEST(Policies, AResnetAndAGrownNetHaveTheGamesPlanesToo) {
  for (const Rules& rules : games_without_rows()) {
    const std::vector<Leaf> leaves = some_leaves(rules);
    for (NetShape shape : {kSmallResnet, cells_shape(16)}) {
      const Net net = decode_net(encode_net(lively_net(rules, shape)));
      shape.channels += 16;
      ++(shape.*depth_of(shape.kind));
      expect_close(
          leaves,
          evaluate(cpu_evaluators(grown(net, shape, 1), 1, Precision::Float), net.rules, leaves),
          evaluate(plain_evaluators(net), net.rules, leaves), 1e-3F);
    }
  }
}

TEST(ReplayBuffer, APackedPositionIsTheOneThatWasPlayedUnderEachSymmetry) {
  Random random(3);
  for (const Rules& rules : games_without_rows()) {
    Position end(rules);
    while (!end.is_over()) end.play(clustered_move(end, random));
    const GameRecord game{
        end.move_list(), end.result(), std::vector<SearchRecord>(end.move_count() - 1), {}};
    const PackedGame packed(rules, game);
    for (int search = 0; search < std::ssize(game.searches); ++search) {
      const Symmetry symmetry(rules, search % Symmetry::count(rules));
      const Position image = symmetry(end.after_moves(search + 1));
      Sample sample;
      packed.unpack(search, rules, symmetry, sample);
      const auto parts = [](const Observation& seen) {
        return std::tuple(seen.own, seen.opponent, seen.forbidden, seen.phase, seen.extra,
                          seen.legal);
      };
      ASSERT_EQ(parts(sample.observation), parts(observe(image)));
      ASSERT_EQ(sample.final_own,
                rules.mechanics->owners(symmetry(end))[index_of(image.to_move())]);
    }
  }
}

}  // namespace
}  // namespace tengen
