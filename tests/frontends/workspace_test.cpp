// Tests files and sessions through the JSON that the page sends and stores.
#include "frontends/web/workspace.h"

#include "game/notation.h"
#include "support/random.h"
#include "tests/helpers/helpers.h"

namespace tengen::web {
namespace {

// Keeps what the page keeps: the last record and the last view.
class StoredGame {
 public:
  explicit StoredGame(const Json& start) { send(start); }

  const Json& view() const { return view_; }
  const Json& state() const { return view_["state"]; }

  void act(Json request) {
    request["session"] = view_["session"];
    send(request);
  }

  void reopen() { reopen(sgf_, state()); }
  void reopen(std::string_view sgf, const Json& state) {
    send({{"file", workspace_.open({sgf, {{"name", "kept.sgf"}}})["file"]}, {"state", state}});
  }

  double time_left(int seat) const {
    const Json& clock = state()["seats"][seat];
    return clock["time"].get<double>() +
           clock["increment"].get<double>() * clock["turns"].get<double>() -
           clock["used"].get<double>();
  }

 private:
  void send(const Json& request) {
    view_ = Json::parse(json_line(workspace_.session({json_line(request)})));
    sgf_ = view_.value("sgf", sgf_);
  }

  Workspace workspace_;
  Json view_;
  std::string sgf_;
};

Json random_timed_game(Random& random) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 6> kKinds = {
      {{"tictactoe", ""},
       {"gomoku:7x7", ""},
       {"connect6:7x7", ""},
       {"renju", ""},
       {"standard", "swap2"},
       {"renju", "taraguchi10"}}};
  const auto [game, rule] = random.pick(kKinds);
  const Json seat = {{"time", 1000 + 9000 * random.uniform()},
                     {"increment", random.chance(0.5) ? 0 : 1000 * random.uniform()}};
  return {{"game", game}, {"opening_rule", rule}, {"seats", Json::array({seat, seat})}};
}

// The step may be one that the session refuses.
Json random_step(const Json& view, Random& random) {
  std::string word = to_string(Point(random.below(view["position"]["width"].get<int>()),
                                     random.below(view["position"]["height"].get<int>())));
  if (view.contains("opening")) {
    const Json& step = view["opening"];
    word = random.pick(step[step["choices"].empty() ? "points" : "choices"]).get<std::string>();
  }
  const Json& seat = view["to_act"];
  const bool is_person =
      seat.is_null() || view["state"]["seats"][seat.get<int>()]["person"] == true;
  return {{"action", is_person ? "say" : "engine"}, {"words", word}};
}

Json random_action(const Json& view, Random& random) {
  const int kind = random.below(10);
  if (kind < 4) return random_step(view, random);
  if (kind == 4) return {{"action", "go"}, {"node", random.pick(view["line"])["node"]}};
  if (kind == 5 && !view["siblings"].empty())
    return {{"action", "go"}, {"node", random.pick(view["siblings"])["node"]}};
  if (kind == 6)
    return {{"action", "seat"}, {"seat", random.below(2)}, {"person", random.chance(0.6)}};
  constexpr std::array kOthers = {"undo", "undo",  "undo",   "undo",   "undo",
                                  "redo", "pause", "resume", "resign", "pass"};
  return {{"action", random.pick(kOthers)}};
}

// Follows a game from outside, and knows what its clocks may show.
class ClockWatcher {
 public:
  explicit ClockWatcher(StoredGame& game) : game_(game) {}

  int refunds() const { return refunds_; }

  void pass_time(double elapsed) {
    const Json running = game_.view()["running"];
    std::array<double, 2> expected = left();
    if (!running.is_null()) {
      EXPECT_EQ(game_.state()["paused"], false);
      const int seat = running;
      if (seat != thinker_) turn_began_with_ = expected[thinker_ = seat];
      expected[seat] = std::max(expected[seat] - elapsed, 0.0);
    }
    game_.act({{"elapsed", elapsed}});
    for (const int seat : {0, 1}) EXPECT_NEAR(left()[seat], expected[seat], kRounding);
    EXPECT_EQ(has_fallen(), std::min(expected[0], expected[1]) < kRounding);
  }

  void act(const Json& action) {
    const Json before = game_.view();
    const std::array<double, 2> had = left();
    const bool lifts_flag = action["action"] == "undo" && has_fallen();
    game_.act(action);
    const bool has_moved = (action.contains("words") || action["action"] == "pass") &&
                           !game_.view().contains("refusal") && !before["to_act"].is_null();
    for (const int seat : {0, 1}) {
      const double gain = left()[seat] - had[seat];
      if (lifts_flag && seat == thinker_) {
        EXPECT_GT(gain, 0);
        EXPECT_LE(gain, turn_began_with_ + kRounding);
        ++refunds_;
      } else if (has_moved && before["to_act"] == seat && gain > kRounding) {
        EXPECT_NEAR(gain, before["state"]["seats"][seat]["increment"].get<double>(), kRounding);
      } else {
        EXPECT_NEAR(gain, 0, kRounding);
      }
    }
    if (has_moved) thinker_ = -1;
    if (action["action"] == "pause") is_paused_ = true;
    if (action["action"] == "resume" || (has_moved && action["action"] != "engine"))
      is_paused_ = false;
    EXPECT_TRUE(!is_paused_ || game_.state()["paused"] == true);
  }

 private:
  static constexpr double kRounding = 1e-6;

  std::array<double, 2> left() const { return {game_.time_left(0), game_.time_left(1)}; }
  bool has_fallen() const {
    return game_.view()["facts"]["ending"].get<std::string>().ends_with("Time");
  }

  StoredGame& game_;
  // The seat whose clock ran last since a move, and what that showed when it began to.
  int thinker_ = -1;
  double turn_began_with_ = 0;
  bool is_paused_ = false;
  int refunds_ = 0;
};

TEST(Workspace, WhateverIsDoneInATimedGameNoClockGainsTimeAndEveryStoredStateOpens) {
  int refunds = 0;
  for (int seed = 0; seed < 30 && !HasFailure(); ++seed) {
    Random random(seed);
    const Json terms = random_timed_game(random);
    StoredGame game(terms);
    ClockWatcher watcher(game);
    // This game is reopened from its stored form after every step, and the other never is.
    StoredGame reopened(terms);
    for (int step = 0; step < 60 && !HasFailure(); ++step) {
      const double elapsed = (random.chance(0.1) ? 20'000 : 400) * random.uniform();
      watcher.pass_time(elapsed);
      reopened.act({{"elapsed", elapsed}});
      reopened.reopen();
      const Json action = random_action(game.view(), random);
      SCOPED_TRACE(fmt::format("seed {}, step {}: {}", seed, step, action.dump()));
      watcher.act(action);
      reopened.act(action);
      reopened.reopen();
      for (const char* const key : {"state", "position", "status", "line", "running"})
        EXPECT_EQ(reopened.view()[key], game.view()[key]) << key;
      for (const int seat : {0, 1}) {
        EXPECT_GE(game.state()["seats"][seat]["used"], 0);
        EXPECT_GE(game.time_left(seat), -1e-6);
      }
    }
    refunds += watcher.refunds();
  }
  EXPECT_GT(refunds, 30);
}

TEST(Workspace, AGameThatWasStoredWithANegativeClockOpens) {
  StoredGame game(Json::object());
  game.reopen("(;FF[4]GM[4]SZ[15]RU[0]CA[UTF-8]TM[10];B[hh]BL[9.0])\n", Json::parse(R"({"seats": [
      {"name": "", "person": true, "time": 10000, "increment": 0, "used": -2000, "turns": 1},
      {"name": "", "person": true, "time": 10000, "increment": 0, "used": 3000, "turns": 0}],
      "is_game": true, "paused": false, "node": 0, "tip": 1, "turn_time": 0})"));
  EXPECT_EQ(game.time_left(0), 10'000);
  EXPECT_EQ(game.time_left(1), 7000);
  EXPECT_EQ(game.view()["line"].size(), 2U);
}

TEST(Workspace, AFlagThatWasStoredWithBothSidesTimeGetsNoMoreThanItsClock) {
  StoredGame game(Json::object());
  game.reopen("(;RE[W+Time];B[hh])", Json::parse(R"({"seats": [{"time": 10000, "used": 10000},
      {"time": 10000, "used": 3000}], "node": 0, "tip": 1, "turn_time": 12000})"));
  game.act({{"action", "undo"}});
  EXPECT_EQ(game.time_left(0), 10'000);
}

TEST(Workspace, ASearchIgnoresCaseInAnyScript) {
  Workspace workspace;
  const Json file =
      workspace.open({"(;PB[Иванов]PW[Ülo];B[hh])(;PB[ΟΔΥΣΣΕΥΣ]EV[Großer Preis];B[hh])"
                      "(;PB[ŁUKASZ]PW[中村 Işık];B[hh])",
                      {{"name", "a.sgf"}}})["file"];
  const auto found = [&](std::string_view words) {
    const Json answer = workspace.explore({json_line({{"file", file}, {"search", words}})});
    std::string numbers;
    for (const Json& game : answer["games"]) numbers += game["number"].dump();
    return numbers;
  };
  EXPECT_EQ(found("иВАН üLO"), "1");
  EXPECT_EQ(found("οδυσσευς　GROSSER"), "2");
  EXPECT_EQ(found("łukasz 中村 IŞIK"), "3");
  EXPECT_EQ(found("иванов łukasz"), "");
  EXPECT_EQ(found(" "), "123");
}

TEST(Workspace, AssumedRulesAreOnlyForGamesThatStateNoneAndAllowThem) {
  Workspace workspace;
  // The third ends in an overline, and the fourth cannot be a game of Connect6.
  const Json file =
      workspace.open({"(;B[hh])(;RU[1];B[hh])(;B[aa];W[ac];B[ba];W[cc];B[ca];W[ec];B[ea];"
                      "W[gc];B[fa];W[ic];B[da])(;B[hh];W[ig];B[aa])",
                      {{"name", "a.sgf"}}})["file"];
  const auto opened = [&](int number, std::string_view rules) {
    return workspace.session({json_line({{"file", file}, {"number", number}, {"assume", rules}})});
  };
  EXPECT_EQ(opened(1, "renju")["position"]["kind"], "renju");
  EXPECT_EQ(opened(2, "renju")["position"]["kind"], "standard");
  EXPECT_EQ(opened(3, "renju")["facts"]["result"], "white");
  EXPECT_EQ(opened(1, "connect6")["position"]["kind"], "connect6");
  EXPECT_EQ(opened(4, "connect6")["position"]["kind"], "gomoku");
  EXPECT_EQ(opened(1, "renju")["fingerprint"], opened(1, "")["fingerprint"]);
  EXPECT_EQ(workspace.explore(
                {json_line({{"file", file}, {"game", "renju"}, {"assume", "renju"}})})["reached"],
            3);
}

TEST(Workspace, AGameHasOneFingerprintInAnyFile) {
  Workspace workspace;
  const auto fingerprint = [&](std::string_view text, int number) {
    const Json file = workspace.open({text, {{"name", "a.txt"}}})["file"];
    return workspace.session({json_line({{"file", file}, {"number", number}})})["fingerprint"];
  };
  EXPECT_EQ(fingerprint("h8i9\ng7g8", 1), fingerprint("a1a2\nb1b2\nh8i9", 3));
  EXPECT_NE(fingerprint("h8i9\ng7g8", 1), fingerprint("h8i9\ng7g8", 2));
  EXPECT_NE(fingerprint("h8i9\nh8i9", 1), fingerprint("h8i9\nh8i9", 2));
}

TEST(Workspace, AFingerprintIsOfAllButTheRules) {
  Workspace workspace;
  const auto fingerprint = [&](std::string_view text, std::string_view rules, int number = 1) {
    const Json file = workspace.open({text, {{"name", "a.sgf"}, {"game", rules}}})["file"];
    return workspace.session({json_line({{"file", file}, {"number", number}})})["fingerprint"];
  };
  // Black's six in a row win in Gomoku and lose in Renju.
  const std::string_view six =
      "(;B[aa];W[ac];B[ba];W[cc];B[ca];W[ec];B[ea];W[gc];B[fa];W[ic];B[da])";
  EXPECT_EQ(fingerprint(six, ""), fingerprint(six, "renju"));
  EXPECT_EQ(fingerprint("(;B[hh])", ""), fingerprint("(;RU[1];B[hh])", ""));
  EXPECT_NE(fingerprint("(;B[hh])", ""), fingerprint("(;B[hh])(;RU[1];B[hh])", "", 2));
  EXPECT_NE(fingerprint("(;B[hh])", ""), fingerprint("(;B[hh]C[Good.])", ""));
  EXPECT_NE(fingerprint("(;B[hh];W[aa])", ""), fingerprint("(;(;B[hh])(;W[aa]))", ""));
}

TEST(Workspace, ARecordIsFoundInAStudyThatHasGrownFromIt) {
  Workspace workspace;
  const auto start = [&](std::string_view text) {
    return workspace.session(
        {json_line({{"file", workspace.open({text, {{"name", "a.sgf"}}})["file"]}})})["session"];
  };
  const Json study = start("(;FF[4];B[hh]C[Theirs. Mine.](;W[aa])(;W[ii];AB[oo];B[jj])(;W[bb]))");
  const auto found = [&](std::string_view text) {
    const Json match =
        workspace.session({json_line({{"session", start(text)}, {"find_in", study}})});
    return match["main_line"].dump() + (match["is_whole"] ? " whole" : "");
  };
  EXPECT_EQ(found("(;RE[B+R];B[hh]C[Theirs.](;W[ii];AB[oo])(;W[bb]))"), "[0,1,3,4] whole");
  EXPECT_EQ(found("(;FF[4];B[hh]C[New.];W[ii])"), "[0,1,3]");
  EXPECT_EQ(found("(;FF[4];B[hh](;W[ii])(;W[cc]))"), "[0,1,3]");
  EXPECT_EQ(found("(;FF[4];B[hh];W[ii];AB[on];B[jj])"), "[0,1,3]");
  EXPECT_EQ(found("(;SZ[19];B[hh])"), "[]");
}

}  // namespace
}  // namespace tengen::web
