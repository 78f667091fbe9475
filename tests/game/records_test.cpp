#include "game/records/record_writer.h"
#include "support/text.h"
#include "tests/game/record_texts.h"

namespace tengen {
namespace {

TEST(Sgf, FollowsTheMainLineOfEachGame) {
  EXPECT_EQ(
      summary("a.sgf",
              "note (x)\n(;SZ[15]RU[4];B[hh](;W[ig]C[a (b\\] c];B[aa])(;W[ii]))\n(;SZ[20];B[tt])"),
      "renju h8i9a15;gomoku:20 t1;");
}

TEST(Sgf, ReadsTheSameHoweverItWasSaved) {
  for (const char* const text :
       {"\xEF\xBB\xBF(\r\n;SZ[ 15 ]\r\n\r\n;B [hh]\r\n;W[ig]\r\n)\r\n", "(;sz[15];b[HH];w[IG])",
        "(;SiZe[15];Black[hh];White[ig];B[];W[tt])", "(;CA[GB2312]C[\xD6\xD0\xFF];B[hh];W[ig])",
        "(;CA[Shift_JIS]C[\x95\x5C];B[hh];W[ig])", "(;C[\x95\x5C];B[hh];W[ig])",
        "(;C[\x81]x (\x81]];B[hh];W[ig])", "(;CA[GBK]PB[\xE9\xBB\x91];B[hh];W[ig])",
        "(;GM[4];B[h8];W[i9])", "(;C[[\xC3\xA9\\];B[aa\\]];B[hh];W[ig])"}) {
    EXPECT_EQ(summary("a.SGF", text), "gomoku h8i9;") << text;
  }
}

TEST(Sgf, KnowsTheConnect6Dialects) {
  for (const char* const text : {"(;FF[4];B[j10];W[k11l10])", "(;GM[511];B[JJ];W[KI];W[LJ])",
                                 "(;B[JJ];W[KI];W[LJ])", "(;B[jj];W[kilj])"}) {
    EXPECT_EQ(summary("a.sgf", text), "connect6 j10k11l10;") << text;
  }
  EXPECT_THAT(error_in("a.sgf", "(;GM[connect6];B[180])"), HasSubstr("MiniZero"));
}

TEST(Sgf, SetsUpStonesAndTheSideToMove) {
  const Position position = read_text("a.sgf", "(;SZ[9]AB[aa:ba][ii]AW[ee]PL[B])").front().position;
  EXPECT_EQ(position.board().stones(Color::Black), points("a9 b9 i1"));
  EXPECT_EQ(position.board().stones(Color::White), points("e5"));
  EXPECT_EQ(position.to_move(), Color::Black);
}

TEST(Sgf, FindsTheRulesInAPhraseAndTheGamesFactsInAnyNode) {
  for (const auto& [rules, game] : {std::pair("Renju (RIF)", "renju"),
                                    {"Soosyrv-8", "renju"},
                                    {"standard renju", "renju"},
                                    {"Gomoku, Standard", "standard"},
                                    {"Free-style", "gomoku"},
                                    {"Caro rules", "caro"}}) {
    const Record record =
        read_text("a.sgf", fmt::format("(;SZ[15];RU[{}]PB[Ann]C[x]B[hh])", rules))[0];
    EXPECT_EQ(to_string(record.position.rules()), game);
    EXPECT_FALSE(record.rules_assumed);
    EXPECT_EQ(record.fact("PB") + std::string(record.root().value("C")), "Ann");
  }
  EXPECT_TRUE(read_text("a.sgf", "(;RU[Japanese];B[hh])")[0].rules_assumed);
}

TEST(Sgf, ASoftLineBreakStandsForNothingWithAnyLineEnd) {
  for (const std::string end : {"\n", "\r\n", "\r", "\n\r"}) {
    const Record record = read_text("a.sgf", fmt::format("(;PB[A\\{0}nn];B[h\\{0}h])", end))[0];
    EXPECT_EQ(record.fact("PB") + to_string(record.moves()), "Annh8");
  }
}

TEST(MoveLists, OneGameReadsTheSameHoweverItWasTyped) {
  for (const char* const text :
       {"h8-i9-j10", "h8_i9_j10", "ｈ８，Ｉ９、j10", R"("0","0","1","-1","2","-2")",
        "h8\u00A0i9\u3000j10", "\uFEFF\uFEFFh8 i9 j10", "h8 – i9 – j10",
        "My game of 2 May\n-----\nh8i9j10", "对局\r\n\r\nh8i9j10", "h8\ni9\r\n\r\nJ10\n",
        "Title\n1. h8\n2. i9\n3. j10", "1. h8 i9\n2. j10", "1.h8 2.i9 3.j10", "7,7 8,6 9,5",
        "7,7\n8,6\n9,5", "0,0\n1,-1\n2,\u22122"}) {
    EXPECT_EQ(summary("a.txt", text), "gomoku h8i9j10;") << text;
  }
  EXPECT_EQ(summary("a.txt", "j10\nk11 l10\na1 a2", "connect6"), "connect6 j10k11l10a1a2;");
  EXPECT_EQ(summary("a.txt", "4\n4\n5", "connect4"), "connect4 d1d2e1;");
}

TEST(MoveLists, SeveralGamesStaySeveral) {
  for (const char* const text : {"h8i9j10\ng7g8g9", "Game 1\nh8i9j10\nGame 2\ng7g8g9",
                                 "1. h8i9j10\n2. g7g8g9", "1. h8 i9\n2. j10\n1. g7 g8\n2. g9"}) {
    EXPECT_EQ(summary("a.txt", text), "gomoku h8i9j10;gomoku g7g8g9;") << text;
  }
  EXPECT_EQ(read_openings(Scratch().write("o.txt", "h8\ng7\n"), {}).size(), 2U);
  EXPECT_THAT(error_in("a.txt", "h8i9\nresigned\n"), HasSubstr("line 2"));
  EXPECT_THAT(error_in("a.txt", "Mine\nh8i9\nresigned\n"), HasSubstr("line 3"));
  for (const char* const text : {"hh8 i9\nh8i9", "0,O, 1,-1\n0,0", "x win 4\nh8i9"})
    EXPECT_THAT(error_in("a.txt", text), HasSubstr("line 1"));
  EXPECT_THAT(error_in("a.txt", "best,result,moves\ng7,win,h8"), HasSubstr("in that order"));
}

TEST(MoveLists, SayWhatWasAssumed) {
  const auto assumed = [](std::string_view text) {
    return read_text("a.txt", text)[0].assumptions;
  };
  EXPECT_THAT(assumed("\nMine\nh8\ni9"), ElementsAre(HasSubstr("Line 2"), HasSubstr("same game")));
  EXPECT_THAT(assumed("7,7 7,6 6,6"), ElementsAre(HasSubstr("from 0 at the top left")));
  EXPECT_THAT(assumed("7,7, 7,6, 6,6"), ElementsAre(HasSubstr("offsets")));
  EXPECT_EQ(summary("a.txt", "7,7, 7,6, 6,6"), "gomoku o1o2n2;");
  EXPECT_EQ(summary("a.txt", "0,0 1,1"), "gomoku h8i7;");
  EXPECT_THAT(assumed("0,0, 1,-1"), ElementsAre());
}

TEST(Records, ARefusalNamesTheKindOfFileAndShowsEveryByte) {
  using namespace std::string_view_literals;
  EXPECT_THAT(error_in("a.txt", "\xFF\xFEh\0\x38\0"sv), HasSubstr("UTF-16"));
  EXPECT_THAT(error_in("a.txt", "\x89PNG\0\0"sv), HasSubstr("it is binary"));
  EXPECT_THAT(error_in("a.txt", "h8\xA3\xAC\u2060"), HasSubstr(R"('\xa3\xac\u2060')"));
}

TEST(Psq, ReadsWithOrWithoutTimesAndTrailer) {
  for (const char* const text :
       {"Piskvorky 15x15, 11:11, 0\r\n8,8,0\r\n9,7,12\r\nA.zip\r\nB.zip\r\n-1\r\n1,Freestyle1\r\n",
        "\xEF\xBB\xBFPISKVORKY 15X15, 0:0, 0\n\n8,8\n9, 7\n",
        "Piskvorky 15x15, 11:11, 0\r8,8,0\r9,7,0\r0"}) {
    EXPECT_EQ(summary("a.psq", text), "gomoku h8i9;") << text;
  }
}

TEST(Psq, TakesItsSizeFromTheFileAndItsRuleFromTheUser) {
  const char* const text = "Piskvorky 20x20, 11:11, 1\n1,1,0\nfirst\nsecond\n-1\n2,Renju\n";
  EXPECT_EQ(summary("a.psq", text), "renju:20 a20;");
  EXPECT_TRUE(read_text("a.psq", text).front().rules_assumed);
  EXPECT_EQ(read_text("a.psq", text).front().fact("PB"), "second");
  EXPECT_EQ(summary("a.psq", text, "standard"), "standard:20 a20;");
  EXPECT_THAT(error_in("a.psq", text, "standard:15"), HasSubstr("20x20"));
}

TEST(Records, ABadOneGetsItsFileGameAndMove) {
  EXPECT_THAT(error_in("a.sgf", "(;B[hh])(;B[hh];W[zz])"), HasSubstr("a.sgf: game 2: move 2"));
  EXPECT_THAT(error_in("a.sgf", "(;RU[0];B[hh];B[aa])"), HasSubstr("move 2 is Black's"));
  EXPECT_THAT(error_in("a.sgf", "(;B[hh];W[a"), HasSubstr("cut short"));
  EXPECT_THAT(error_in("a.psq", "Piskvorky 15x15, 0:0, 0\n8,8,0\n8,x,0\n9,9,0"),
              HasSubstr("a.psq: game 1: move 2"));
  EXPECT_THAT(error_in("a.txt", "h8\n\nh8 i9 z3"), HasSubstr("a.txt: game 2 (line 3): move 3"));
  EXPECT_THAT(error_in("a.psq", "Piskvorky 15x15, 0:0, 0\n8,8,0\n9\n7,7,0"), HasSubstr("move 2"));
  EXPECT_THAT(error_in("a.psq", "Piskvorky 15x15, 0:0, 0\n8,8,0\nx,8,0"), HasSubstr("move 2"));
  EXPECT_THAT(error_in("a.txt", "\n"), HasSubstr("no game"));
}

TEST(Records, KeepTheSecondStoneOfAWinningTurn) {
  const Record record =
      read_text("a.txt", "a1 s1s3 b1c1 s5s7 d1e1 s9s11 f1k10", "connect6").front();
  EXPECT_EQ(record.position.result(), Result::BlackWins);
  EXPECT_EQ(record.moves().size(), 13U);
}

TEST(Records, GoOnAfterAFoulThatWhiteDoesNotClaim) {
  const Record record = read_text("a.txt", "g8a1 i8a3 h7a5 h9a7 h8 a9", "renju").front();
  EXPECT_EQ(record.unclaimed_foul, 9);
  EXPECT_FALSE(record.position.is_over());
}

TEST(Records, SurviveARoundTripInEveryFormat) {
  const Scratch scratch;
  Random random(3);
  for (const Rules& rules : varied_rules()) {
    Record record(rules);
    record.root().properties = {{"PB", "a]b\\"}, {"PW", "黑];[c] (d)中];é\\]é\\"}};
    while (!record.position.is_over()) record.play(clustered_move(record.position, random));
    for (const std::string name : {"out.sgf", "out.psq", "out.txt"}) {
      if (name == "out.psq" && rules.stones_per_turn == 2) continue;
      RecordWriter writer(scratch / name);
      writer.add(record);
      const Record back =
          read_all(writer.write().front(), name == "out.sgf" ? "" : to_string(rules)).front();
      EXPECT_EQ(back.position.rules(), rules);
      EXPECT_EQ(back.moves(), record.moves());
      if (name != "out.txt") {
        EXPECT_EQ(back.fact("PB") + back.fact("PW"), record.fact("PB") + record.fact("PW"));
      }
    }
  }
}

TEST(Records, AFormatThatWouldLoseStonesIsRefused) {
  const Scratch scratch;
  const Record setup = read_text("a.sgf", "(;AB[aa];W[bb])").front();
  EXPECT_THAT(error_of([&] { RecordWriter(scratch / "a.txt").add(setup); }),
              HasSubstr("set-up stones"));
  EXPECT_THAT(error_of([&] { RecordWriter(scratch / "a.psq").check(parse_rules("connect6")); }),
              HasSubstr("Connect6"));
  RecordWriter writer(scratch / "a.sgf");
  writer.add(setup);
  EXPECT_EQ(read_all(writer.write().front()).front().position.hash(), setup.position.hash());
}

TEST(OpeningFiles, OffsetsCountFromTheCentreAndDownwards) {
  const std::vector<MoveList> openings =
      read_openings(Scratch().write("o.txt", "0,0, 1,-1,2,0\r\n\r\nH8 a1\r\n"), {});
  ASSERT_EQ(openings.size(), 2U);
  EXPECT_EQ(to_string(openings[0]), "h8i9j8");
  EXPECT_EQ(to_string(openings[1]), "h8a1");
}

TEST(PublicData, EveryRecordAndOpeningListIsRead) {
  if (test_data().empty()) GTEST_SKIP() << "TENGEN_TEST_DATA is not set";
  const std::filesystem::path records = test_data() / "records";
  for_each_line(contents(records / "expected.tsv"), [&](int number, std::string_view line) {
    if (number == 1) return;
    const auto fields = split(line, "\t");
    const Record record = read_all(records / fields[0], fields[1]).front();
    const std::array winners = {"-", "black", "white", "-"};
    EXPECT_EQ(std::to_string(record.moves().size()), fields[2]) << fields[0];
    EXPECT_EQ(winners[static_cast<int>(record.position.result())], fields[3]) << fields[0];
    EXPECT_EQ(read_all(records / fields[0]).front().position.rules().width,
              record.position.rules().width);
  });
  for (const auto& entry : std::filesystem::directory_iterator(records)) {
    if (entry.path().extension() == ".tsv") continue;
    EXPECT_GT(read_all(entry.path()).back().position.move_count(), 0) << entry.path();
  }
  for (const auto& entry : std::filesystem::directory_iterator(test_data() / "openings")) {
    const bool small = entry.path().filename().string().starts_with("gomocup2024");
    EXPECT_GE(read_openings(entry.path(), parse_rules(small ? "standard" : "gomoku:20")).size(),
              3U);
  }
}

}  // namespace
}  // namespace tengen
