#include "trainer/training.h"

#include "arena/openings/listed_openings.h"
#include "arena/players/roster.h"
#include "arena/standings.h"
#include "model/torch/backend.h"
#include "search/mcts/net_player.h"
#include "tests/helpers/own_games.h"
#include "tests/trainer/runs.h"
#include "trainer/config/ineffective_settings.h"

namespace tengen {
namespace {

namespace fs = std::filesystem;

NetPlayer player_of(const Net& net) {
  return {net.rules, fastest_evaluators(net, 1),
          playing_settings(net, parse_player("net,nodes=32"), {})};
}

// Counts the games that the player loses, against every possible line of play.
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
      preset("alphazero", {"game=mnk:4x4x3", "generations=16", "net.channels=16", "net.blocks=1",
                           "selfplay.games=96", "search.simulations=24", "learner.batch=64",
                           "openings.candidates=1"});
  train(scratch / "run", config);
  const auto bare_policy = [](const fs::path& file) {
    return net_entrant("", load_net(file), {.nodes = 1}, {});
  };
  const Tournament match{
      {bare_policy(scratch / "run"), bare_policy(scratch / "run/nets/000000.safetensors")},
      {{0, 1}},
      2 * 16 * 15};
  // Both players always choose alike, so only other openings make other games.
  std::vector<MoveList> two_stones;
  const Position empty(config.game);
  for (const Point first : empty.legal_moves()) {
    for (const Point second : empty.legal_moves()) {
      if (first != second) two_stones.push_back({first, second});
    }
  }
  Openings openings(listed_openings(config.game, two_stones));
  EXPECT_GT(Standings(match, play_tournament(match, openings, {})).pairings.front().score(), 0.8);
}

TEST(Training, StoppingResumingAndExtendingChangeNoByte) {
  for (const char* const kind : {"net.kind=pairs", "net.kind=resnet"}) {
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

TEST(Training, WithOverlapTheGamesComeFromTheNetBeforeTheLast) {
  const Scratch scratch;
  Config config = tiny("learner.overlap=true");
  train(scratch / "slow", config);
  config.learner.rate *= 10;
  EXPECT_EQ(train(scratch / "fast", config, 3).generation, 3);
  EXPECT_EQ(train(scratch / "fast", config).generation, 5);
  const auto games = [&](const char* run, int generation) {
    return contents(RunDirectory(scratch / run).games()[generation]);
  };
  EXPECT_NE(games("slow", 1), games("slow", 2));
  EXPECT_EQ(games("slow", 2), games("fast", 2));
  EXPECT_NE(games("slow", 3), games("fast", 3));
}

TEST(Training, RefusesWhatWouldSpoilARunAndChangesNothing) {
  const Scratch scratch;
  train(scratch / "run", tiny());
  const std::string settings = contents(scratch / "run/config.yaml");
  EXPECT_THAT(error_of([&] { train(scratch / "run", tiny("net.kind=resnet")); }),
              HasSubstr("net.kind"));
  EXPECT_THAT(error_of([&] { open_training(scratch / "run", tiny(), load_net(scratch / "run")); }),
              HasSubstr("--init"));
  {
    const Training first = open_training(scratch / "run", tiny());
    EXPECT_THAT(error_of([&] { train(scratch / "run", tiny()); }), HasSubstr("already running"));
  }
  EXPECT_EQ(contents(scratch / "run/config.yaml"), settings);
  EXPECT_EQ(load_net(scratch / "run").generation, 5);

  fs::create_directory(scratch / "mine");
  scratch.write("mine/config.yaml", "seed: 5\n");
  EXPECT_THAT(error_of([&] { train(scratch / "mine", tiny()); }), HasSubstr("not a run"));
}

TEST(Training, APluginThatFailsTheCheckStartsNoRun) {
  game_v2::Game game = own_games::kings();
  game.symmetries = game_v2::kAllSymmetries;
  Config config = tiny("net.kind=cells");
  config.game = add_plugin(game);
  const Scratch scratch;
  EXPECT_THAT(error_of([&] { train(scratch / "run", config); }),
              HasSubstr("fails `check`: The symmetry"));
  EXPECT_FALSE(std::filesystem::exists(scratch / "run/latest.safetensors"));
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

TEST(Training, StartsFromANetForAnotherRuleAndBoard) {
  const Scratch scratch;
  train(scratch / "first", tiny());
  Config config = tiny();
  config.game = parse_rules("connect6:9");
  open_training(scratch / "second", config, load_net(scratch / "first"));
  EXPECT_EQ(load_net(scratch / "second").weights, load_net(scratch / "first").weights);
  EXPECT_EQ(load_net(scratch / "second").rules, config.game);
}

TEST(Training, PrunesOldNetsAndGamesButKeepsTheWindow) {
  const Scratch scratch;
  const RunDirectory run(scratch / "run");
  Config config = tiny();
  config.generations = 9;
  config.keep_every = 3;
  config.replay.share = 1;
  config.keep_games = 0;
  train(run.path(), config);
  EXPECT_THAT(run.nets().generations(), ElementsAre(0, 3, 6, 7, 8, 9));
  EXPECT_THAT(run.states().generations(), ElementsAre(8, 9));
  EXPECT_EQ(run.games().generations().size(), 9U);
  config.generations = 11;
  config.replay.most_positions = 1;
  config.keep_games = 4;
  train(run.path(), config);
  EXPECT_THAT(run.games().generations(), ElementsAre(3, 6, 8, 9, 10, 11));
}

TEST(Training, ASettingThatChangesIsAnnouncedAndRecorded) {
  const Scratch scratch;
  train(scratch / "run", tiny(), 2);
  EXPECT_EQ(resume(scratch / "run", tiny("search.exploration=2")),
            "search.exploration changes from 2.6 to 2 after generation 2\n");
  EXPECT_EQ(RunDirectory(scratch / "run").load_config().selfplay.search.puct.exploration, 2);
}

// This test keeps the list of such settings from going stale.
TEST(Training, ASettingThatIsSaidToHaveNoEffectChangesNoWeight) {
  const Scratch scratch;
  const std::map<std::string, std::vector<std::string>> idle_under = {
      {"search.root=gumbel",
       {"net.blocks=7", "net.policy_units=64", "search.noise_share=1",
        "search.noise_concentration=1", "search.sampled_moves=0", "selfplay.batch=2",
        "replay.refill_generations=0"}},
      {"search.root=puct", {"search.gumbel_candidates=2"}},
      {"search.tactics=false", {"replay.settled_weight=0.5"}},
      {"openings.empty_share=1",
       {"openings.candidates=1", "openings.fewest_stones=3", "openings.most_stones=3"}}};
  for (const auto& [condition, assignments] : idle_under) {
    Config config = tiny(condition);
    config.generations = 2;
    train(scratch / condition, config);
    for (const std::string& assignment : assignments) {
      EXPECT_TRUE(why_no_effect(config, assignment.substr(0, assignment.find('=')), {}))
          << assignment;
      apply_assignment(config, assignment);
    }
    train(scratch / (condition + " changed"), config);
    EXPECT_EQ(load_net(scratch / condition).weights,
              load_net(scratch / (condition + " changed")).weights)
        << condition;
  }
}

TEST(Training, AFinishedRunRecordsNoSettingThatItNeverUsed) {
  const Scratch scratch;
  const RunDirectory run(scratch / "run");
  train(run.path(), tiny());
  const std::string before = contents(run.config_file());
  EXPECT_THAT(resume(run.path(), tiny("learner.rate=0.001")),
              HasSubstr("learner.rate stays 0.015, since the run is finished"));
  EXPECT_EQ(contents(run.config_file()), before);
  resume(run.path(), tiny("tensorboard=true"));
  EXPECT_TRUE(run.load_config().tensorboard);
  EXPECT_TRUE(std::filesystem::exists(run.events_file()));
}

TEST(Training, AChangedSettingLeavesTheSavedNetsAloneUntilTheNextGeneration) {
  const Scratch scratch;
  const RunDirectory run(scratch / "run");
  Config config = tiny("keep_every=1");
  train(run.path(), config);
  const std::string latest = contents(run.latest_net());
  config.selfplay.search.tactics = !config.selfplay.search.tactics;
  config.keep_every = 2;
  // A `pairs` net has no blocks.
  ++config.net.blocks;
  resume(run.path(), config);
  EXPECT_EQ(contents(run.latest_net()), latest);
  EXPECT_THAT(run.nets().generations(), ElementsAre(0, 1, 2, 3, 4, 5));
  ++config.generations;
  resume(run.path(), config);
  EXPECT_EQ(load_net(run.path()).tactics, config.selfplay.search.tactics);
  EXPECT_THAT(run.nets().generations(), ElementsAre(0, 2, 4, 5, 6));
}

TEST(Training, ResumesWithInitThoughItsFirstNetIsGone) {
  const Scratch scratch;
  const RunDirectory run(scratch / "run");
  train(run.path(), tiny(), 2);
  const Net first = load_net(run.nets()[0]);
  fs::remove(run.nets()[0]);
  EXPECT_EQ(open_training(run.path(), tiny(), first).metrics().generation, 2);
}

TEST(Training, SettingsThatNeedMoreMemoryThanThereIsAreRefusedWithTheEstimate) {
  const Scratch scratch;
  const Config huge = preset("gomoku-gpu", {"selfplay.batch=4096", "selfplay.games=100000",
                                            "selfplay.servers=64", "search.simulations=100000"});
  EXPECT_THAT(error_of([&] { train(scratch / "run", huge); }),
              testing::ContainsRegex("about 25[0-9]{3}.[0-9] GiB.*search.simulations"));
  EXPECT_FALSE(fs::exists(scratch / "run"));
  EXPECT_LT(memory_needed({}, {2}), 400 * kMebibyte);
}

}  // namespace
}  // namespace tengen
