// Files whose form alone says what they are, and those whose form says nothing.
#include "support/text.h"
#include "tests/game/record_texts.h"

namespace tengen {
namespace {

using testing::AllOf;
using testing::Not;

TEST(Pons, TheScoreIsNeverAMove) {
  for (const std::string_view game : {"", "connect4"}) {
    for (const char* const text :
         {"4453 1\n445 -3\n4 0\n", "\uFEFFmoves,score\r\n4453,+1\r\n\r\n445,\u22123\r\n4,0",
          "\"4453\"\t\"1\"\n445\t-3 # lost\n4\t0"}) {
      EXPECT_EQ(summary("a", text, game), "connect4 d1d2e1c1;connect4 d1d2e1;connect4 d1;") << text;
      std::vector<std::optional<int>> values;
      for (const Record& test : read_text("a", text, game))
        values.push_back(read_text("a.sgf", write_sgf(test)).front().exact_value());
      EXPECT_THAT(values, ElementsAre(1, -1, 0));
    }
  }
  const Record test = read_text("a", "4453 4").front();
  EXPECT_FALSE(test.rules_assumed);
  EXPECT_THAT(test.assumptions, ElementsAre(HasSubstr("its score")));
  EXPECT_THAT(test.fact("C"), AllOf(HasSubstr("Score 4"), HasSubstr("wins for Black")));
  int pasted = 0;
  parse_records("4453 1\n445 2", "", {.rules = {}, .is_one_game = true},
                [&](const Record&) { ++pasted; });
  EXPECT_EQ(pasted, 2);
}

TEST(Pons, OtherColumnsStayMovesAndWhatFitsNeitherIsRefused) {
  EXPECT_EQ(summary("a", "4 5\n44 53\n4-4 - 5\n445 321", "connect4"),
            "connect4 d1e1;connect4 d1d2e1c1;connect4 d1d2e1;connect4 d1d2e1c1b1a1;");
  EXPECT_EQ(summary("a", "4 -1"), "gomoku l9;");
  EXPECT_EQ(summary("a", "4453\n12"), "connect4 d1d2e1c1;connect4 a1b1;");
  EXPECT_TRUE(read_text("a", "445 win 36").front().rules_assumed);
  EXPECT_THAT(error_in("a", "4453 1\n445 3 2"), AllOf(HasSubstr("line 2"), HasSubstr("a score")));
  EXPECT_THAT(error_in("a", "4453 1\n445 321"), HasSubstr("the score: '321'"));
  EXPECT_THAT(error_in("a", "4453 -1 7 2", "connect4"), HasSubstr("'-1' is no column"));
  EXPECT_THAT(error_in("a", "moves,score\nNaN,1\n4453,1"), HasSubstr("line 2"));
  EXPECT_THAT(error_in("a", "4453 1", "renju"), HasSubstr("but the game is renju"));
}

TEST(Records, AnUnknownFormatIsCalledSo) {
  for (const char* const text :
       {"1 2 3\n4 5 6", "x,y,time\n7,7,100", "100,200", "{\"moves\": [112, 113]}", "[112, 113]",
        "Dear all,\nthe A4 sheets are on the table", "(hello)", "15\n15\n1\n7 7"}) {
    EXPECT_THAT(error_in("a.txt", text),
                AllOf(HasSubstr("format is unknown: line"), Not(HasSubstr("offset"))))
        << text;
  }
  EXPECT_THAT(error_in("a.txt", "1111111"), HasSubstr("as Connect Four's columns: move 7"));
  EXPECT_THAT(error_in("a.txt", "h8 i9 j1O"), HasSubstr("move 4"));
  EXPECT_THAT(error_in("a.txt", "0,0, 1,1\n0,0, 1"), HasSubstr("line 2): each stone needs two"));
}

TEST(Records, WhiteMovingAgainAfterASetUpIsNoSignOfConnect6) {
  const Record game = read_text("a.sgf", "(;B[hh];W[ig];AB[aa];W[cc];B[dd])").front();
  EXPECT_EQ(game.rules(), Rules());
  EXPECT_EQ(game.position.stone_count(), 5);
}

TEST(Records, AnEncodingForTheOutputDoesNotGarbleTheInputUnsaid) {
  const auto read = [](const std::string& text) {
    Record game(Rules{});
    parse_records(text, "a.sgf", {.rules = {}, .encoding = "CP1251"},
                  [&](const Record& only) { game = only; });
    return game;
  };
  EXPECT_EQ(read("(;C[привет é];B[hh])").root().value("C"), "привет é");
  EXPECT_THAT(read("(;CA[KOI8-R]C[\xD0\xD2];B[hh])").assumptions,
              testing::Contains(HasSubstr("although it says 'KOI8-R'")));
}

TEST(MoveLists, KeepAResultAfterTheMoves) {
  for (const auto& [text, result] : {std::pair("h8 i9 1-0", Result::BlackWins),
                                     {"1. h8 i9\r\n0\u20131\r\n", Result::WhiteWins},
                                     {"h8\ni9\n½-½", Result::Draw},
                                     {"h8,i9,1/2-1/2,,", Result::Draw},
                                     {"7,7 8,6 0:1", Result::WhiteWins},
                                     {"h8i9 *", Result::Unfinished}}) {
    EXPECT_EQ(summary("a", text), "gomoku h8i9;") << text;
    EXPECT_EQ(read_text("a.sgf", write_sgf(read_text("a", text).front())).front().result(), result);
  }
  EXPECT_EQ(parse_move_list("h8 0-1", {}).result(), Result::WhiteWins);
  EXPECT_EQ(read_text("a", "4453 1-0", "connect4").front().result(), Result::BlackWins);
  EXPECT_EQ(summary("a", "h8 1-0\ng7 0-1"), "gomoku h8;gomoku g7;");
  EXPECT_THAT(error_in("a", "h8 i9 1-0\n0-1"), HasSubstr("no moves before it"));
}

TEST(PlayOk, MovesWithoutTagsMayBeWrappedAnywhere) {
  const std::string text = "1. h8 j9 2. k7 a1 3. a3 -- 4. white g9 5. f10 1-0";
  for (std::size_t at = 0; at != std::string::npos; at = text.find(' ', at + 1)) {
    std::string wrapped = text;
    if (at > text.find("2.")) wrapped[at] = '\n';
    const std::vector<Record> games = read_text("a.txt", fmt::format("{0}\n\n{0}", wrapped));
    ASSERT_EQ(games.size(), 2U) << wrapped;
    EXPECT_EQ(to_string(games[1].rules()), "standard");
    EXPECT_EQ(sgf_body(games[1]), "XO[5]RE[W+];B[hh];W[jg];B[ki];W[ao];B[am];W[gg];B[ff]");
  }
  EXPECT_NE(error_in("a.txt", "1. Black h8 2. White i9"), "no error");
}

TEST(KataGomo, ItsRulesAreRead) {
  const auto read = [](std::string_view rules, std::string_view moves = ";B[hh]") {
    return read_text("a.sgf", fmt::format("(;GM[1]SZ[15]RU[{}]{})", rules, moves)).front();
  };
  const std::string usual = "vcnruleNOVCfirstpasswin0maxmoves0";
  for (const auto& [start, game] : {std::pair("basicruleFREESTYLE", "gomoku"),
                                    {"basicruleSTANDARD", "standard"},
                                    {"basicruleRENJU", "renju"},
                                    {"sixwinruleSIXWINRULE_NEVERwallblock0", "caro"},
                                    {"sixwinruleSIXWINRULE_ALWAYSwallblock0", "caro6"}}) {
    const Record record = read(start + usual);
    EXPECT_EQ(to_string(record.rules()), game);
    EXPECT_FALSE(record.rules_assumed);
    EXPECT_THAT(write_sgf(record), HasSubstr(start + usual));
  }
  EXPECT_FALSE(read("basicruleRENJUkomi7.5").rules_assumed);
  const Record six = read("basicruleFREESTYLE" + usual, ";B[hh];W[aa];W[bb]");
  EXPECT_EQ(summary("a.sgf", write_sgf(six)), "connect6:15 h8a15b14;");
  for (const std::string& variant :
       {"sixwinruleSIXWINRULE_NEVERwallblock1" + usual,
        "sixwinruleSIXWINRULE_CAROwallblock0" + usual,
        std::string("basicruleRENJUvcnruleVCFBfirstpasswin0maxmoves0"),
        std::string("basicruleRENJUvcnruleNOVCfirstpasswin1maxmoves0"), "basicruleNEW" + usual,
        std::string("Japanese"), std::string("77")}) {
    EXPECT_TRUE(read(variant).rules_assumed);
    EXPECT_THAT(read(variant).assumptions, ElementsAre(HasSubstr("RU[" + variant + "]")));
  }
}

TEST(Piskvork, ARecHasNamesAndThenMovesFromZero) {
  for (const auto& [name, text] : {std::pair("a.rec", "one\ntwo\n0,0,5\n19,18,900\n"),
                                   {"a.REC", "\uFEFFone\r\ntwo\r\n\r\n0,0\r\n19, 18\r\n15\r\n"},
                                   {"0102000302.rec", "two\none\n0,0,5\n19,18,900\n"},
                                   {"pasted", "one\ntwo\n0,0,5\n19,18,900\n0"}}) {
    EXPECT_EQ(summary(name, text), "gomoku:20 a20t2;") << text;
    EXPECT_EQ(sgf_body(read_text(name, text).front()), "PB[one]PW[two];B[aa];W[ts]");
  }
  EXPECT_EQ(summary("a.rec", "a\nb\n7,7,0", "renju:15"), "renju h8;");
  EXPECT_EQ(summary("a.rec", "Piskvorky 15x15, 0:0, 0\n8,8,0"), "gomoku h8;");
  EXPECT_THAT(error_in("a.rec", "a\nb\n7,7,0\n-1,3,0"), HasSubstr("move 2: the point is off"));
  EXPECT_THAT(error_in("a.rec", "a\nb\n7,7,0\n8,x,0\n9,9,0"), HasSubstr("move 2: '8,x,0'"));
  EXPECT_THAT(error_in("a.rec", "a\nb\n"), HasSubstr("no moves"));
}

std::string psq_of(std::string_view moves) {
  std::string text = "Piskvorky 15x15, 0:0, 0\n";
  for (const Point move : parse_points(moves, {}))
    text += fmt::format("{},{},500\n", move.x() + 1, 15 - move.y());
  return text;
}

TEST(Piskvork, AContinuousGameEndsAtItsFirstFiveAndKeepsTheRest) {
  const std::string text = psq_of("b2b4 c2c4 d2d4 e2e4 f2f4 g2h8");
  const Record game = read_text("a.psq", text).front();
  EXPECT_EQ(game.result(), Result::BlackWins);
  EXPECT_EQ(game.move_count, 9);
  EXPECT_THAT(game.assumptions, ElementsAre(HasSubstr("continuous")));
  const Record saved = read_text("a.sgf", write_sgf(game)).front();
  EXPECT_EQ(saved.position_at(saved.tree.size() - 1).board().stones(Color::White),
            points("b4 c4 d4 e4 f4 h8"));
  EXPECT_EQ(saved.position_at(saved.tree.size() - 1).stone_count(), 12);
  EXPECT_THAT(error_in("a.psq", text + "2,14,0"), HasSubstr("move 13 (b2) is on a point that is"));
  EXPECT_THAT(error_in("a.psq", text + "A\nB\n-1\n1,Freestyle"), HasSubstr("after the end"));
}

TEST(Piskvork, AGameThatGoesOnAfterAnOverlineIsOfExactlyFive) {
  const std::string text = psq_of("b2b4 c2c4 d2d4 f2e4 g2o1 e2f4");
  const Record game = read_text("a.psq", text).front();
  EXPECT_EQ(to_string(game.rules()), "standard");
  EXPECT_TRUE(game.rules_assumed);
  EXPECT_EQ(game.result(), Result::WhiteWins);
  EXPECT_EQ(read_text("a.psq", text, "gomoku").front().result(), Result::BlackWins);
}

TEST(PublicData, FilesThatWereOnceMisreadGiveWhatTheyHold) {
  if (test_data().empty()) GTEST_SKIP() << "TENGEN_TEST_DATA is not set";
  const auto told = [](std::string_view name) {
    std::string all;
    for (const Record& game : read_all(test_data() / "faults" / name)) {
      all += fmt::format("{} {} {};", to_string(game.rules()), game.move_count,
                         game.exact_value() ? std::to_string(game.exact_value().value_or(0))
                                            : result_value(game.result()));
    }
    return all;
  };
  EXPECT_EQ(told("pons-middle-easy.txt"),
            "connect4 25 1;connect4 26 1;connect4 24 1;connect4 28 1;");
  EXPECT_EQ(told("pons-end-easy.txt"), "connect4 37 -1;connect4 34 1;connect4 38 0;");
  EXPECT_EQ(told("connect4-eight-stones.txt"), "connect4 8 ;");
  EXPECT_EQ(told("katagomo-standard.sgf"), "standard 12 W+;");
  EXPECT_EQ(told("katagomo-caro.sgf"), "caro 9 ;");
  EXPECT_EQ(told("gomotur-1.rec"), "gomoku:20 31 B+;");
  EXPECT_EQ(to_string(read_all(test_data() / "faults/playok-moves-only.txt").front().moves(), " "),
            "h8 j9 k7 g9 f10 g7");
}

}  // namespace
}  // namespace tengen
