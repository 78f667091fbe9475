// Tests how the server lists, reads and plays the runs in its folder.
#include "selfplay/workers.h"
#include "tests/frontends/web_server.h"
#include "trainer/compare/comparison.h"
#include "trainer/learning/optimizer_file.h"
#include "trainer/storage/run_writer.h"

namespace tengen::web {
namespace {

namespace fs = std::filesystem;

// Writes a run of two generations with four games each, without any learning.
void train(const fs::path& directory) {
  Config config;
  config.game = parse_rules("tictactoe");
  config.generations = 2;
  config.selfplay.games = 4;
  Net net = random_net(config.game, config.net, 1);
  RunState state{config, save_optimizer(Optimizer(net))};
  RunWriter writer{RunDirectory(directory)};
  writer.resume_from(state, encode_net(net), config, {});
  while (++state.metrics.generation <= config.generations) {
    net.generation = state.metrics.generation;
    writer.commit(state, encode_net(net),
                  play_games(config.game, config.selfplay, cpu_evaluators(net), 1, 1, {}).games);
  }
}

TEST_F(Web, NoRequestCanNameAProgramOrAFileOutsideTheRuns) {
  const fs::path program = scratch.script("engine", "touch \"$0.ran\"");
  train(scratch / "outside");
  train(scratch / "runs/mine");
  fs::create_directory_symlink(scratch / "outside", scratch / "runs/link");
  fs::create_symlink(scratch / "outside/latest.safetensors",
                     scratch / "runs/mine/nets/000009.safetensors");
  const auto think = [&](Json request) {
    request["game"] = "tictactoe";
    return ask("POST /api/think", request.dump()).status;
  };
  for (const std::string& player :
       {"gomocup:" + program.string(), "net,connect6:" + program.string(),
        "alphabeta,book=" + program.string(), (scratch / "outside").string()}) {
    EXPECT_EQ(think({{"player", player}}), 400) << player;
  }
  for (const std::string& run : {std::string("../outside"), std::string("link"), std::string("."),
                                 (scratch / "outside").string()})
    EXPECT_EQ(think({{"run", run}}), 404) << run;
  EXPECT_EQ(think({{"run", "mine"}, {"generation", 9}}), 404);
  EXPECT_EQ(think({{"run", "mine"}, {"generation", 1}, {"ms", 1}}), 200);
  EXPECT_FALSE(fs::exists(scratch / "engine.ran"));
  EXPECT_EQ(ask("GET /api/runs").lines.at(0)["runs"].size(), 1U);
  EXPECT_EQ(ask("GET /api/metrics?run=mine&after=1").lines.at(0)["metrics"][0]["generation"], 2);
  EXPECT_EQ(ask("GET /api/games?run=mine&generation=2").lines.at(0)["games"].size(), 4U);
  EXPECT_EQ(ask("GET /api/games?run=..%2Foutside&generation=2").status, 404);
}

TEST_F(Web, MetricsAreChosenByGenerationAndOutliveABadLine) {
  train(scratch / "runs/mine");
  const std::string lines = contents(scratch / "runs/mine/metrics.jsonl");
  scratch.write("runs/mine/metrics.jsonl", "{\"generation\":9,\n\n?\n" + lines);
  EXPECT_EQ(ask("GET /api/metrics?run=mine").lines.at(0)["metrics"].size(), 2U);
  const Json later = ask("GET /api/metrics?run=mine&after=1").lines.at(0)["metrics"];
  ASSERT_EQ(later.size(), 1U);
  EXPECT_EQ(later[0]["generation"], 2);
  EXPECT_EQ(ask("GET /api/history?run=mine").lines.at(0)["points"][1], later[0]);
  const auto newest = [&] { return ask("GET /api/overview").lines.at(0)["runs"][0]["newest"]; };
  EXPECT_EQ(newest(), later);
  scratch.write("runs/mine/metrics.jsonl", lines + to_json(Metrics{.generation = 3}) + '\n');
  EXPECT_EQ(newest()[0]["generation"], 3);
}

TEST_F(Web, ARunIsListedWithTheShapeOfItsNewestNet) {
  train(scratch / "runs/mine");
  const auto shape_in = [&](std::string_view route) {
    return ask(fmt::format("GET /api/{}", route)).lines.at(0)["runs"][0]["net"];
  };
  const NetShape first = Config().net;
  EXPECT_EQ(shape_in("runs"), to_string(first));
  const NetShape grown = shape_after(first, parse_growth("9x64 at 1"));
  ASSERT_NE(grown, first);
  scratch.write("runs/mine/latest.safetensors",
                encode_net(random_net(parse_rules("tictactoe"), grown, 1)));
  for (const char* const route : {"runs", "overview", "players?game=tictactoe"})
    EXPECT_EQ(shape_in(route), to_string(grown)) << route;
  EXPECT_EQ(ask("GET /api/history?run=mine").lines.at(0)["net"], to_string(grown));
  scratch.write("runs/mine/latest.safetensors", "torn");
  EXPECT_EQ(ask("GET /api/runs").lines.at(0)["runs"][0]["checkpoints"].size(), 3U);
}

TEST_F(Web, AnOfferedCheckpointPlaysAfterItIsPrunedButNotForAnotherRunOfItsName) {
  const RunDirectory run(scratch / "runs/mine");
  train(run.path());
  const auto write = [&](int generation, std::uint64_t seed) {
    Net net = random_net(parse_rules("tictactoe"), Config().net, seed);
    std::ranges::generate(net.weights, [random = Random(seed)]() mutable {
      return static_cast<float>(random.uniform() - 0.5);
    });
    write_file_atomically(run.nets()[generation], encode_net(net));
  };
  const auto think = [&](int generation) {
    const Json request = {{"game", "tictactoe"},
                          {"moves", "a1"},
                          {"player", "net,nodes=1,tactics=off"},
                          {"run", "mine"},
                          {"generation", generation}};
    return ask("POST /api/think", request.dump());
  };
  const auto policy = [&](int generation) { return think(generation).lines.back()["policy"]; };
  const auto checkpoints = [&](std::string_view route) {
    return ask(fmt::format("GET /api/{}", route)).lines.at(0)["runs"][0]["checkpoints"].dump();
  };
  write(1, 7);
  write(2, 8);
  write(3, 7);
  EXPECT_EQ(checkpoints("players?game=tictactoe"), "[0,1,2,3]");
  fs::remove(run.nets()[1]);
  fs::remove(run.nets()[2]);
  EXPECT_EQ(ask("GET /api/players?game=tictactoe").lines.at(0)["runs"][0]["held"].dump(), "[1,2]");
  ASSERT_EQ(think(1).status, 200);
  EXPECT_EQ(policy(1), policy(3));
  EXPECT_EQ(checkpoints("players?game=tictactoe"), "[0,1,3]");
  EXPECT_EQ(checkpoints("runs"), "[0,3]");
  EXPECT_NE(policy(1), policy(2));

  const auto a_minute_later = [](const fs::path& file) {
    fs::last_write_time(file, fs::last_write_time(file) + std::chrono::minutes(1));
  };
  write(3, 8);
  a_minute_later(run.nets()[3]);
  EXPECT_EQ(policy(3), policy(2));
  a_minute_later(run.nets()[0]);
  EXPECT_EQ(think(1).status, 404);
}

TEST_F(Web, AComparisonHasAResultOnceThePoolOfItsPresentRunsHasGames) {
  train(scratch / "runs/rates/slow");
  Comparison comparison{
      .variants = {{{{"learner.rate", "0.001"}}, {"slow"}}, {{{"learner.rate", "0.02"}}, {"fast"}}},
      .players = {"slow@2,nodes=8,net=1", "fast@4,nodes=8,net=2"}};
  const auto result = [&] {
    scratch.write("runs/rates/comparison.json", encode_comparison(comparison));
    return ask("GET /api/comparison?name=rates").lines.at(0);
  };
  EXPECT_EQ(result()["variants"], Json::array());
  Pairing& pool = comparison.results.emplace_back(Pairing{0, 1, 100, 0, 300});
  for (int opening = 0; opening < 200; ++opening) pool.groups.push_back({2, 1.0 * (opening % 2)});
  const Json played = result();
  EXPECT_EQ(played["games"], 400);
  EXPECT_EQ(played["variants"][0]["label"], "learner.rate=0.02");
  EXPECT_EQ(played["variants"][0]["generations"], 4);
  // This is the Elo of a score of one in four.
  EXPECT_NEAR(played["variants"][1]["elo"].get<double>(), -191, 2);
  EXPECT_EQ(played["notes"][0], "learner.rate=0.02 is clearly the best.");
  const Json overview = ask("GET /api/overview").lines.at(0);
  EXPECT_EQ(overview["comparisons"][0]["name"], "rates");
  EXPECT_EQ(overview["runs"][0]["comparison"], "rates");

  comparison.variants[1].runs = {"other"};
  EXPECT_EQ(result()["variants"], Json::array());
  EXPECT_EQ(ask("GET /api/comparison?name=..").status, 404);
}

}  // namespace
}  // namespace tengen::web
