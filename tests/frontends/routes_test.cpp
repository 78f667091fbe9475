// Tests the server's routes for positions, searches and sessions, and its guards and limits.
#include "frontends/web/routes.h"

#include "tests/frontends/web_server.h"

namespace tengen::web {
namespace {

TEST(Routes, TheManualAndTheTableNameTheSameOnes) {
  const std::string manual = contents(TENGEN_SOURCE_DIR "/docs/routes.md");
  std::set<std::string> documented;
  for (const std::string_view code : split(manual, "`")) {
    if (code.starts_with("GET /") || code.starts_with("POST /")) documented.emplace(code);
  }
  std::vector<std::string> served;
  for (const Route& route : routes())
    served.push_back(
        fmt::format("{} /api/{}", route.method == Method::Get ? "GET" : "POST", route.name));
  EXPECT_THAT(served, testing::UnorderedElementsAreArray(documented));
}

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

TEST_F(Web, ThePlayersAreGomokusUnlessAGameIsNamed) {
  EXPECT_EQ(ask("GET /api/players").lines, ask("GET /api/players?game=gomoku").lines);
  EXPECT_EQ(ask("GET /api/player?player=net").status, 200);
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
  const HttpAnswer review = ask("POST /api/review", R"({"game":"tictactoe","moves":"b2b1a1"})");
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
    const HttpAnswer answer =
        ask("POST /api/position", "GET /api/runs HTTP/1.1\r\nHost: localhost\r\n\r\n", headers);
    EXPECT_EQ(answer.status, 403) << headers;
    EXPECT_EQ(answer.lines.size(), 1U);
  }
  EXPECT_NO_THROW(check_addressed_here("[2001:db8::1]:80", "", "0.0.0.0"));
  EXPECT_THROW(check_addressed_here("elsewhere.test", "", "0.0.0.0"), Refusal);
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
  // There are more connections than the server has threads.
  std::vector<Descriptor> silent;
  while (silent.size() < 100) silent.push_back(connect_silently());
  EXPECT_EQ(ask("GET /api/setup").status, 200);
  std::this_thread::sleep_for(std::chrono::milliseconds(1500));
  const std::string_view request = "GET /api/runs HTTP/1.1\r\nHost: localhost\r\n\r\n";
  for (const Descriptor& socket : std::span(silent).first(50)) {
    send(socket.number(), request.data(), request.size(), MSG_NOSIGNAL);
    ASSERT_THAT(read_until(socket), HasSubstr("200 OK"));
  }
  // The server must stop although the other connections are still open.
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
