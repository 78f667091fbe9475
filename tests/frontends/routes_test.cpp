// The server, through sockets of its own on loopback.
#include <arpa/inet.h>
#include <unistd.h>

#include <future>
#include <thread>

#include "frontends/analysis/json.h"
#include "frontends/web/guards.h"
#include "frontends/web/server.h"
#include "selfplay/workers.h"
#include "support/platform/durable_files.h"
#include "support/text.h"
#include "tests/helpers/helpers.h"
#include "trainer/compare/comparison.h"
#include "trainer/storage/run_writer.h"

namespace tengen::web {
namespace {

namespace fs = std::filesystem;

struct Answer {
  int status = 0;
  std::string text;
  // The lines of the body that are JSON objects.
  std::vector<Json> lines;

  std::string error() const { return lines.empty() ? "" : lines.back().value("error", ""); }
};

std::string read_until(const Descriptor& socket, std::string_view end = "never") {
  std::string text;
  std::array<char, 4096> buffer{};
  for (ssize_t size = 0; text.find(end) == std::string::npos &&
                         (size = read(socket.number(), buffer.data(), buffer.size())) > 0;) {
    text.append(buffer.data(), size);
  }
  return text;
}

class Web : public testing::Test {
 protected:
  void SetUp() override {
    std::promise<std::string> address;
    server = std::jthread([&](const std::stop_token& stop) {
      serve({.runs = scratch / "runs", .threads = 2}, {}, stop,
            [&](const std::string& url) { address.set_value(url); });
    });
    const std::string url = address.get_future().get();
    ASSERT_THAT(url, testing::StartsWith("http://127.0.0.1:"));
    port = std::stoi(url.substr(url.rfind(':') + 1));
  }

  Descriptor connect_silently() const {
    Descriptor socket(::socket(AF_INET, SOCK_STREAM, 0));
    const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {}};
    EXPECT_EQ(connect(socket.number(), reinterpret_cast<const sockaddr*>(&address), sizeof address),
              0);
    return socket;
  }

  Descriptor start(std::string_view request, std::string_view body,
                   std::string_view headers = "Host: localhost\r\n") const {
    Descriptor socket = connect_silently();
    const std::string bytes = fmt::format("{} HTTP/1.1\r\n{}Content-Length: {}\r\n\r\n{}", request,
                                          headers, body.size(), body);
    send(socket.number(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    return socket;
  }

  Answer ask(std::string_view request, std::string_view body = "",
             std::string_view headers = "Host: localhost\r\n") const {
    Answer answer{0, read_until(start(request, body, headers)), {}};
    answer.status = std::stoi(answer.text.substr(9));
    for (const std::string_view line : split(answer.text, "\r\n")) {
      if (line.starts_with("{\"")) answer.lines.push_back(Json::parse(line));
    }
    return answer;
  }

  // Two generations of four games, with nothing learnt.
  static void train(const fs::path& directory) {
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
      const EvaluatorFactory evaluators = cpu_evaluators(net);
      writer.commit(state, encode_net(net),
                    play_games(config.game, config.selfplay, evaluators, 1, 1, {}).games);
    }
  }

  Scratch scratch;
  std::jthread server;
  int port = 0;
};

TEST_F(Web, ServesThePageAndDescribesPositions) {
  EXPECT_THAT(ask("GET /").text,
              testing::AllOf(HasSubstr("<title>Tengen"), HasSubstr("default-src 'self'")));
  EXPECT_THAT(ask("GET /main.js").text, HasSubstr("text/javascript"));
  EXPECT_EQ(ask("GET /../CMakeLists.txt").status, 404);
  const Json renju =
      ask("POST /api/position", R"({"game":"renju","moves":"h8g6f6g5f7g4h7g3g2a1"})").lines.at(0);
  EXPECT_EQ(renju["forbidden"], Json::array({"g7"}));
  const Json six =
      ask("POST /api/position", R"({"game":"connect6","moves":["a1","B2"]})").lines.at(0);
  EXPECT_EQ(six["stones_left"], 1);
  EXPECT_EQ(six["colors"], Json::array({"black", "white"}));
}

TEST_F(Web, ARecordWithSetUpStonesAndOddNamesSurvivesARoundTrip) {
  Json record =
      ask("POST /api/records", "(;SZ[9]RU[Renju]PB[a\\]<b>]RE[W+]AB[aa]AW[bb][cc]PL[W];W[dd])")
          .lines.at(0)["games"][0];
  EXPECT_EQ(record["black"], "a]<b>");
  EXPECT_EQ(record["result"], "white");
  const std::string sgf = ask("POST /api/sgf", record.dump()).lines.at(0)["sgf"];
  EXPECT_EQ(ask("POST /api/records?name=game.sgf", sgf).lines.at(0)["games"][0], record);
}

TEST_F(Web, ThinksAndReviews) {
  const Json thought =
      ask("POST /api/think", R"({"moves":"h8a1i8a2j8a4","player":"expert"})").lines.back();
  EXPECT_EQ(thought["done"], true);
  EXPECT_EQ(thought["candidates"][0]["stones"], 3);
  const Json focused =
      ask("POST /api/think",
          R"({"moves":"h8","player":"expert","only":["a1","b2","c3"],"exclude":"b2","lines":2})")
          .lines.back();
  EXPECT_EQ(focused["candidates"].size(), 2U);
  EXPECT_THAT(ask("POST /api/think", R"({"moves":"h8","only":"h8"})").error(),
              HasSubstr("h8 is taken"));
  const Answer review = ask("POST /api/review", R"({"game":"tictactoe","moves":"b2b1a1"})");
  ASSERT_EQ(review.lines.size(), 3U);
  EXPECT_EQ(review.lines[1]["mistake"], true);
  EXPECT_THAT(ask("POST /api/review", R"({"moves":"h8","player":"random"})").error(),
              HasSubstr("does not judge"));
}

TEST_F(Web, AFileIsExploredAndItsGameStudiedAndBothExpire) {
  const auto post = [&](std::string_view route, const Json& request) {
    return ask(fmt::format("POST /api/{}", route), request.dump()).lines.back();
  };
  const Json file = ask("POST /api/open", "(;PB[Ann]RE[B+];B[hh];W[ig])(;PW[Bob];B[hh];W[gi])")
                        .lines.at(0)["file"];
  const Json found = post("explore", {{"file", file}, {"moves", "h8"}, {"search", "BOB"}});
  EXPECT_EQ(found["moves"].dump(), R"([{"move":"i9","games":2,"black":1,"draw":0,"white":0}])");
  EXPECT_EQ(found["games"].at(0)["number"], 2);
  const Json session = post("session", {{"file", file}, {"number", 2}})["session"];
  const Json refused = post("session", {{"session", session}, {"action", "say"}, {"words", "g7"}});
  EXPECT_EQ(refused["refusal"], "g7 is taken");
  EXPECT_FALSE(refused.contains("sgf"));
  EXPECT_THAT(post("session", {{"session", session}, {"action", "pass"}})["sgf"].dump(),
              HasSubstr(";W[gi];B[])"));
  for (int other = 0; other < 16; ++other)
    post("session", {{"file", ask("POST /api/open", "h8").lines.at(0)["file"]}});
  EXPECT_EQ(post("session", {{"session", session}})["expired"], true);
  EXPECT_EQ(post("explore", {{"file", file}})["expired"], true);
}

TEST_F(Web, AnAnalysisSearchesPastAForcedMoveAndAPlayersTurnDoesNot) {
  const std::string request = R"({"moves":"h8g8i8a1j8a15k8","player":"net,nodes=300")";
  EXPECT_LT(ask("POST /api/think", request + "}").lines.back()["nodes"], 5);
  EXPECT_GE(ask("POST /api/think", request + R"(,"lines":1})").lines.back()["nodes"], 300);
}

TEST_F(Web, SolvesAndNegotiates) {
  EXPECT_EQ(ask("POST /api/solve", R"({"moves":"h8a1i8a2j8a4"})").lines.back()["line"].size(), 3U);
  EXPECT_EQ(ask("POST /api/negotiate",
                R"({"opening_rule":"swap2","words":"h8 a1 i8","player":"net,nodes=9"})")
                .lines.back()["words"],
            Json::array({"black"}));
  EXPECT_THAT(ask("POST /api/negotiate", R"({"opening_rule":"pro","words":"a1"})").error(),
              HasSubstr("in the centre"));
}

TEST_F(Web, RefusesAForeignHostOrOrigin) {
  EXPECT_EQ(ask("GET /api/runs", "", "Host: 127.0.0.1:1\r\nOrigin: http://127.0.0.1:1\r\n").status,
            200);
  for (const char* const headers :
       {"", "Host: elsewhere.test\r\n", "Host: localhost.elsewhere.test:1\r\n",
        "Host: 192.0.2.1\r\n", "Host: localhost\r\nOrigin: null\r\n",
        "Host: localhost:1\r\nOrigin: http://localhost:2\r\n"}) {
    // The body would be a request of its own, if the connection were used again.
    const Answer answer =
        ask("POST /api/position", "GET /api/runs HTTP/1.1\r\nHost: localhost\r\n\r\n", headers);
    EXPECT_EQ(answer.status, 403) << headers;
    EXPECT_EQ(answer.lines.size(), 1U);
  }
  EXPECT_NO_THROW(check_addressed_here("[2001:db8::1]:80", "", "0.0.0.0"));
  EXPECT_THROW(check_addressed_here("elsewhere.test", "", "0.0.0.0"), Refusal);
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

TEST_F(Web, AnOfferedCheckpointPlaysAfterItIsThinnedButNotForAnotherRunOfItsName) {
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
  // A score of one in four.
  EXPECT_NEAR(played["variants"][1]["elo"].get<double>(), -191, 2);
  EXPECT_EQ(played["notes"][0], "learner.rate=0.02 is clearly the best.");
  const Json overview = ask("GET /api/overview").lines.at(0);
  EXPECT_EQ(overview["comparisons"][0]["name"], "rates");
  EXPECT_EQ(overview["runs"][0]["comparison"], "rates");

  comparison.variants[1].runs = {"other"};
  EXPECT_EQ(result()["variants"], Json::array());
  EXPECT_EQ(ask("GET /api/comparison?name=..").status, 404);
}

TEST_F(Web, APlayerIsCheckedWithoutPlaying) {
  const auto check = [&](std::string_view player) {
    return ask(fmt::format("GET /api/player?game=gomoku&player={}", player));
  };
  EXPECT_EQ(check("%20Ladder,%20level%3D3").lines.at(0)["player"], "ladder,level=3");
  for (const auto& [player, reason] : {std::pair("", "name one of"),
                                       {"ladder", "needs level="},
                                       {"alphabet", "alphabeta"},
                                       {"perfect", "16"},
                                       {"uct,ms%3D60001", "limit of 60000"},
                                       {"net,threads%3D3", "this server has 2"}})
    EXPECT_THAT(check(player).error(), HasSubstr(reason)) << player;
}

TEST_F(Web, SilentConnectionsStayOpenAndKeepNoOneWaiting) {
  // More than the server has threads.
  std::vector<Descriptor> silent;
  while (silent.size() < 100) silent.push_back(connect_silently());
  EXPECT_EQ(ask("GET /api/setup").status, 200);
  std::this_thread::sleep_for(std::chrono::milliseconds(1500));
  const std::string_view request = "GET /api/runs HTTP/1.1\r\nHost: localhost\r\n\r\n";
  for (const Descriptor& socket : std::span(silent).first(50)) {
    send(socket.number(), request.data(), request.size(), MSG_NOSIGNAL);
    ASSERT_THAT(read_until(socket), HasSubstr("200 OK"));
  }
  // It stops although the others are still open.
  server = {};
}

TEST_F(Web, BadOrOversizedRequestsGetAReason) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"[", "not a JSON object"},
      {std::string(5000, '['), "nests"},
      {R"({"game":5})", "game must be a string"},
      {R"({"moves":[1]})", "must hold points"},
      {R"({"moves":"h8h8"})", "taken"},
      {R"({"ms":60001})", "0 to 60000"},
      {R"({"player":"uct,ms=60001"})", "limit of 60000"},
      {R"({"player":"net,threads=3"})", "this server has 2"},
      {R"({"player":"perfect"})", "16"},
      {std::string(kMaxJsonBytes + 1, ' '), "over 65536 bytes"}};
  for (const auto& [body, reason] : cases)
    EXPECT_THAT(ask("POST /api/think", body).error(), HasSubstr(reason));
  EXPECT_EQ(ask("POST /api/records", std::string(kMaxBodyBytes + 1, ' ')).status, 413);
  std::string games;
  for (int game = 0; game <= kMaxGamesInRecord; ++game) games += "(;)";
  EXPECT_THAT(ask("POST /api/records", games).error(), HasSubstr("over 2000 games"));
  EXPECT_THAT(ask("POST /api/review", R"({"ms":2001})").error(), HasSubstr("0 to 2000"));
  EXPECT_EQ(ask("POST /api/records", "", "Host: localhost\r\nContent-Encoding: gzip\r\n").status,
            411);
}

TEST_F(Web, SearchesAreLimitedAndOneEndsWhenItsPageCloses) {
  std::vector<Descriptor> pages;
  for (int page = 0; page < kMaxSearches; ++page) {
    pages.push_back(start("POST /api/think", R"({"moves":"h8","player":"uct","ms":60000})"));
    ASSERT_THAT(read_until(pages.back(), "\r\n\r\n"), HasSubstr("200 OK"));
  }
  const auto status = [&] { return ask("POST /api/think", R"({"player":"random"})").status; };
  EXPECT_EQ(status(), 429);
  pages.pop_back();
  // Each refusal takes half a second, and the search would go on for sixty.
  int tries = 20;
  while (tries > 0 && status() != 200) --tries;
  EXPECT_GT(tries, 0);
}

TEST_F(Web, APortInUseIsNamed) {
  EXPECT_THAT(error_of([&] { serve({.port = port}, {}, {}, [](const std::string&) { FAIL(); }); }),
              HasSubstr(fmt::format("port {} is in use", port)));
}

}  // namespace
}  // namespace tengen::web
