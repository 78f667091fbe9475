// What is particular to Caro and to Connect Four.
#include "game/games/games.h"

#include "game/check.h"
#include "game/protocol_notation.h"
#include "game/records/record_file.h"
#include "game/symmetry.h"
#include "tests/helpers/helpers.h"

namespace tengen {
namespace {

std::vector<Record> records_in(std::string_view text, std::string_view game) {
  std::vector<Record> records;
  parse_records(text, "", game.empty() ? GameChoice() : GameChoice::parse(game),
                [&](const Record& record) { records.push_back(record); });
  return records;
}

TEST(Caro, AFiveWinsUnlessStonesBlockBothEnds) {
  const auto wins = [](std::string_view game, const std::string& row) {
    return diagram(game, Color::White, {row}).result() == Result::BlackWins;
  };
  for (const char* const game : {"caro", "caro6"}) {
    EXPECT_FALSE(wins(game, "O X X X X X O"));
    EXPECT_TRUE(wins(game, "O X X X X X . O"));
    EXPECT_TRUE(wins(game, "X X X X X O"));
  }
  EXPECT_FALSE(wins("caro", ". X X X X X X ."));
  EXPECT_TRUE(wins("caro6", "O X X X X X X O"));
}

TEST(Caro, IsRuleEightOrNineInTheProtocolAndInRecords) {
  EXPECT_EQ(gomocup::rules_of(8), parse_rules("caro6"));
  EXPECT_EQ(gomocup::rule_number(parse_rules("caro:20")), 9);
  EXPECT_EQ(records_in("(;RU[9];B[hh])", "").front().position.rules(), parse_rules("caro"));
  EXPECT_EQ(records_in("Piskvorky 15x15, 11:11, 0\n8,8,0\na\nb\n-1\n1,Caro\n", "")
                .front()
                .position.rules(),
            parse_rules("caro"));
}

int count_lines(Position& position, int depth) {
  if (depth == 0) return 1;
  int lines = 0;
  for (const Point move : position.is_over() ? PointSet() : position.legal_moves()) {
    position.play(move);
    lines += count_lines(position, depth - 1);
    position.undo();
  }
  return lines;
}

TEST(ConnectFour, OnlyAFullColumnLimitsTheFirstSevenMoves) {
  Position position(parse_rules("connect4"));
  EXPECT_EQ(count_lines(position, 7), 7 * 7 * 7 * 7 * 7 * 7 * 7 - 7);
}

TEST(ConnectFour, AMoveIsItsPointOrItsColumn) {
  for (const char* const moves : {"4453", "4 4, 5;3", "d1d2e1c1", "D1 4 5c1"})
    EXPECT_EQ(to_string(after("connect4", moves).moves()), "d1d2e1c1");
  EXPECT_EQ(parse_choices("44 5", after("connect4", "4")), points("d2 e1"));
  EXPECT_EQ(records_in("4453\r\n1\r\n", "connect4").size(), 2U);
}

TEST(ConnectFour, ABadMoveSaysWhatWouldBeRight) {
  EXPECT_THAT(error_of([] { after("connect4", "d1d3"); }), HasSubstr("falls to d2"));
  EXPECT_THAT(error_of([] { after("connect4", "48"); }), HasSubstr("from 1 to 7"));
  EXPECT_THAT(error_of([] { records_in("4444444", "connect4"); }),
              HasSubstr("move 7: column 4 is full"));
  EXPECT_THAT(error_of([] { diagram("connect4", Color::White, {"X", "."}); }),
              HasSubstr("a2 has none under it"));
}

TEST(ConnectFour, TheMirrorIsItsOnlySymmetryEvenOnASquare) {
  const Rules rules = parse_rules("connect4:7");
  ASSERT_EQ(Symmetry::count(rules), 2);
  EXPECT_EQ(Symmetry(rules, 1)(point("b1")), point("f1"));
}

TEST(Games, AllPassTheCheckThatIsMeantForPlugins) {
  for (const Rules& rules : varied_rules())
    EXPECT_THAT(check_game(rules, 3, 1).mistakes, ElementsAre()) << to_string(rules);
}

TEST(Tests, ReadTheSameHoweverTheTableWasSaved) {
  for (const char* const text :
       {"moves\tresult\tright columns\n445\twin\t36\n", "position,result,best moves\n445,win,36",
        "\xEF\xBB\xBFMoves,Result,Right\r\n\r\n445,WIN,36\r\n",
        "\"moves\";\"result\"\n\"445\";\"draw\";\"3,6\"", "d1 d2 e1 best c1 f1 # either"}) {
    const std::vector<Record> tests = records_in(text, "connect4");
    ASSERT_EQ(tests.size(), 1U) << text;
    EXPECT_EQ(to_string(tests[0].moves()), "d1d2e1");
    EXPECT_EQ(tests[0].right_moves, points("c1 f1"));
  }
  EXPECT_THAT(error_of([] { records_in("h8 win", "gomoku"); }), HasSubstr("must follow 'win'"));
  EXPECT_THAT(error_of([] { records_in("h8 win h8", "gomoku"); }), HasSubstr("h8 is taken"));
  for (const std::string heading :
       {"Right columns\tresult\tmoves", "best\tresult\tposition", "result,best,moves"}) {
    EXPECT_THAT(error_of([&] { records_in(heading + "\n36\twin\t445", "connect4"); }),
                HasSubstr("in that order"));
  }
}

}  // namespace
}  // namespace tengen
