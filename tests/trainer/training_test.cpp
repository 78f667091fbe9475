#include "trainer/training.h"

#include "arena/roster.h"
#include "arena/standings.h"
#include "game/symmetry.h"
#include "model/torch/backend.h"
#include "search/mcts/net_player.h"
#include "tests/helpers/helpers.h"
#include "trainer/config_file.h"
#include "trainer/learner.h"

namespace tengen {
namespace {

namespace fs = std::filesystem;

Config preset(const std::string& name, std::initializer_list<std::string_view> assignments = {}) {
  Config config;
  apply_config(config, find_config(name));
  config.rating.games = 0;
  for (const std::string_view assignment : assignments) apply_assignment(config, assignment);
  return config;
}

Config tiny(std::string_view kind = "net.kind=lines") {
  return preset("gomoku", {kind, "game=mnk:5x5x4", "generations=5", "net.channels=16",
                           "net.blocks=1", "selfplay.games=6", "search.simulations=8",
                           "learner.batch=32", "learner.reuse=2", "keep_every=2"});
}

Metrics train(const fs::path& directory, const Config& config, int stop_after = -1) {
  Training training(RunDirectory(directory), config, {}, 2);
  std::stop_source stop;
  training.run(1e9, stop.get_token(), [&](const Metrics& metrics) {
    if (metrics.generation == stop_after) stop.request_stop();
  });
  return training.metrics();
}

NetPlayer player_of(const Net& net) {
  return {net.rules, fastest_evaluators(net, 1), playing_settings(net, {.nodes = 32})};
}

// Against every possible line of play.
int count_losses(NetPlayer& player, Color color, Position& position) {
  if (position.is_over()) return position.result() == win_for(opposite(color)) ? 1 : 0;
  PointSet moves = position.legal_moves();
  if (position.to_move() == color) {
    player.new_game(0);
    moves = {};
    moves.insert(player.decide(position, {.nodes = 32}, {}).turn.front());
  }
  int losses = 0;
  for (const Point move : moves) {
    position.play(move);
    losses += count_losses(player, color, position);
    position.undo();
  }
  return losses;
}

TEST(Learning, TheTicTacToePresetNeverLosesThoughItsUntrainedNetDoes) {
  const Scratch scratch;
  train(scratch / "run", preset("tictactoe"));
  const auto losses_of = [](const Net& net) {
    NetPlayer player = player_of(net);
    Position position(net.rules);
    return count_losses(player, Color::Black, position) +
           count_losses(player, Color::White, position);
  };
  EXPECT_EQ(losses_of(load_net(scratch / "run")), 0);
  EXPECT_GT(losses_of(load_net(scratch / "run/nets/000000.safetensors")), 0);
}

TEST(Learning, AResnetWithPuctBeatsItsUntrainedSelf) {
  const Scratch scratch;
  const Config config =
      preset("alphazero", {"game=mnk:4x4x3", "generations=8", "net.channels=16", "net.blocks=1",
                           "selfplay.games=96", "search.simulations=24", "learner.batch=64",
                           "openings.candidates=1"});
  train(scratch / "run", config);
  const auto bare_policy = [](const fs::path& file) {
    return Entrant{"", {.nodes = 1}, [net = load_net(file)] {
                     return std::make_unique<NetPlayer>(net.rules, fastest_evaluators(net, 1),
                                                        playing_settings(net, {.nodes = 1}));
                   }};
  };
  const Tournament match{
      {bare_policy(scratch / "run"), bare_policy(scratch / "run/nets/000000.safetensors")},
      {{0, 1}},
      32};
  Openings openings(
      {after("mnk:4x4x3", "a1"), after("mnk:4x4x3", "b1"), after("mnk:4x4x3", "a1d4")});
  EXPECT_GT(Standings(match, play_tournament(match, openings, {})).pairings.front().score(), 0.8);
}

TEST(Training, StoppingResumingAndExtendingChangeNoByte) {
  for (const char* const kind : {"net.kind=lines", "net.kind=resnet"}) {
    const Scratch scratch;
    Config config = tiny(kind);
    train(scratch / "whole", config);
    config.generations = 3;
    EXPECT_EQ(train(scratch / "parts", config, 1).generation, 1);
    EXPECT_EQ(train(scratch / "parts", config).generation, 3);
    EXPECT_NE(contents(scratch / "parts/latest.safetensors"),
              contents(scratch / "whole/latest.safetensors"));
    config.generations = 5;
    train(scratch / "parts", config);
    EXPECT_EQ(contents(scratch / "parts/latest.safetensors"),
              contents(scratch / "whole/latest.safetensors"));
    EXPECT_EQ(RunDirectory(scratch / "parts").load_metrics().size(), 5U);
  }
}

TEST(Training, ResumingFinishesACommitThatACrashCutShort) {
  const Scratch scratch;
  train(scratch / "run", tiny());
  const std::string net = contents(scratch / "run/latest.safetensors");
  const std::string metrics = contents(scratch / "run/metrics.jsonl");
  fs::copy_file(scratch / "run/nets/000004.safetensors", scratch / "run/latest.safetensors",
                fs::copy_options::overwrite_existing);
  scratch.write("run/metrics.jsonl", metrics.substr(0, metrics.size() - 20));
  train(scratch / "run", tiny());
  EXPECT_EQ(contents(scratch / "run/latest.safetensors"), net);
  EXPECT_EQ(contents(scratch / "run/metrics.jsonl"), metrics);
}

TEST(Training, KeepsEveryNthNetAndTheNewest) {
  const Scratch scratch;
  train(scratch / "run", tiny());
  std::string kept;
  for (const fs::path& file : RunDirectory(scratch / "run").net_files())
    kept += file.stem().string().back();
  EXPECT_EQ(kept, "0245");
}

TEST(Training, RefusesWhatWouldSpoilARunAndChangesNothing) {
  const Scratch scratch;
  train(scratch / "run", tiny());
  const std::string settings = contents(scratch / "run/config.yaml");
  EXPECT_THAT(error_of([&] { train(scratch / "run", tiny("net.kind=resnet")); }),
              HasSubstr("net.kind"));
  EXPECT_THAT(error_of([&] {
                Training(RunDirectory(scratch / "run"), tiny(), load_net(scratch / "run"), 1);
              }),
              HasSubstr("--init"));
  {
    const Training first(RunDirectory(scratch / "run"), tiny(), {}, 1);
    EXPECT_THAT(error_of([&] { train(scratch / "run", tiny()); }), HasSubstr("already running"));
  }
  scratch.write("run/state.safetensors",
                contents(scratch / "run/state.safetensors").substr(0, 5000));
  EXPECT_THAT(error_of([&] { train(scratch / "run", tiny()); }), HasSubstr("state.safetensors"));
  fs::remove(scratch / "run/state.safetensors");
  EXPECT_THAT(error_of([&] { train(scratch / "run", tiny()); }), HasSubstr("is missing"));
  EXPECT_EQ(contents(scratch / "run/config.yaml"), settings);
  EXPECT_EQ(load_net(scratch / "run").generation, 5);

  fs::create_directory(scratch / "mine");
  scratch.write("mine/config.yaml", "seed: 5\n");
  EXPECT_THAT(error_of([&] { train(scratch / "mine", tiny()); }), HasSubstr("not a run"));
}

TEST(Training, ANanStopsTheRunAndKeepsTheLastGoodNet) {
  const Scratch scratch;
  Config config = tiny();
  train(scratch / "run", config, 2);
  const std::string good = contents(scratch / "run/latest.safetensors");
  config.learner.rate = 1e30F;
  EXPECT_THAT([&] { train(scratch / "run", config); },
              testing::ThrowsMessage<std::runtime_error>(HasSubstr("NaN")));
  EXPECT_EQ(contents(scratch / "run/latest.safetensors"), good);
}

// After `opening`, one search whose whole policy is on the next move.
GameRecord one_search(std::string_view opening, std::string_view move) {
  return {parse_points(std::string(opening) + std::string(move), {}),
          Result::Unfinished,
          {{0.5F, 0, 1}},
          {{point(move), 100}}};
}

TEST(ReplayWindow, EachSampleHasItsOwnSymmetryOnBothBoardAndPolicy) {
  ReplayWindow window({}, {});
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

TEST(ReplayWindow, KeepsTheNewestShareUpToItsCap) {
  ReplayWindow window({}, {.share = 0.5F, .most_positions = 8});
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
    const double rate = learning_rate(settings, step, optimizer.samples);
    optimizer.move_part(std::vector(net.weights.size(), static_cast<float>(2 * gradient)), settings,
                        0, 1);
    optimizer.end_step(settings);
    first = 0.9 * first + 0.1 * gradient;
    second = 0.99 * second + 0.01 * gradient * gradient;
    weight -= rate * (0.5 * weight + first / (1 - std::pow(0.9, step)) /
                                         std::sqrt(second / (1 - std::pow(0.99, step))));
    ASSERT_NEAR(optimizer.current.weights[0], weight, 1e-5);
  }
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

TEST(ReplayWindow, DrawsPositionsThatTacticsSettleLessOften) {
  ReplayWindow window({}, {.settled_weight = 0.25F});
  window.add(1, {one_search("h8", "h9"), one_search("a1o15a2o13a3o11a4", "a5")});
  Random random(1);
  int forced = 0;
  for (int draw = 0; draw < 2000; ++draw)
    forced += window.sample(random).observation.own.empty() ? 0 : 1;
  EXPECT_NEAR(forced, 400, 60);
}

TEST(Training, StartsFromANetForAnotherRuleAndBoard) {
  const Scratch scratch;
  train(scratch / "first", tiny());
  Config config = tiny();
  config.game = parse_rules("connect6:9");
  const Training training(RunDirectory(scratch / "second"), config, load_net(scratch / "first"), 1);
  EXPECT_EQ(load_net(scratch / "second").weights, load_net(scratch / "first").weights);
  EXPECT_EQ(load_net(scratch / "second").rules, config.game);
}

TEST(Learner, ThreadsShareABatchWithoutChangingItsGradient) {
  ReplayWindow window({}, {});
  window.add(1, {one_search("h8i9", "j10"), one_search("b1c2d2", "c4")});
  std::vector<Optimizer> optimizers(2, Optimizer(random_net({}, {}, 1)));
  learn(optimizers[0], window, {.batch = 50}, 1, 1, 1, {});
  learn(optimizers[1], window, {.batch = 50}, 1, 1, 3, {});
  EXPECT_THAT(optimizers[1].first_moment,
              testing::Pointwise(testing::FloatNear(1e-6F), optimizers[0].first_moment));
  EXPECT_GT(std::ranges::max(optimizers[0].first_moment), 1e-3);
}

}  // namespace
}  // namespace tengen
