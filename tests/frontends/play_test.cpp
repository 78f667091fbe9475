#include <set>
#include <sstream>

#include "arena/openings/random_openings.h"
#include "arena/players/difficulty.h"
#include "arena/standings.h"
#include "frontends/protocols/game_clock.h"
#include "frontends/protocols/protocols.h"
#include "frontends/terminal/dialogue.h"
#include "game/symmetry.h"
#include "support/text.h"
#include "tests/helpers/helpers.h"

namespace tengen {
namespace {

using testing::AnyOf;
using testing::MatchesRegex;
using testing::StartsWith;

std::vector<std::string> replies(const std::string& script, std::string_view game = "gomoku",
                                 std::string_view player = "alphabeta,nodes=500") {
  Engine engine(parse_player(player), {});
  std::istringstream input(script);
  std::ostringstream output;
  (game == "connect6" ? speak_connect6 : speak_gomocup)(engine, parse_rules(game), input, output);
  std::vector<std::string> lines;
  for_each_line(output.str(), [&](int, std::string_view line) { lines.emplace_back(line); });
  return lines;
}

std::string dialogue(const std::string& typed, const Position& start,
                     std::string_view opponent = "", std::optional<OpeningRule> rule = {}) {
  Entrants entrants;
  if (!opponent.empty()) entrants[1] = make_entrant(parse_player(opponent), start.rules(), {});
  std::istringstream input(typed);
  std::ostringstream output;
  LiveGame live(Session::game(Record(start), {}, rule), entrants, {}, 1);
  play_dialogue(live, input, output);
  return output.str();
}

auto is_point() { return MatchesRegex("[0-9]+,[0-9]+"); }
auto is_error() { return StartsWith("ERROR "); }

TEST(Gomocup, PlaysAGameInEitherCaseAndSaysNothingUnasked) {
  EXPECT_THAT(replies("about\r\nINFO folder c:\\a b\r\nSTART 20\r\n\r\ninfo timeout_turn 0\r\nINFO "
                      "evaluate 1,1\r\nBEGIN\r\n"
                      "turn 0, 0\r\nRESTART\r\n"),
              ElementsAre(StartsWith("name=\"Tengen\""), "OK", "10,9", is_point(), "OK"));
}

TEST(Gomocup, BoardTakesOwnAndOpposingStonesInAnyOrder) {
  const std::string stones = "0,0,1\n1,0,1\n2,0,1\n3,0,1\n0,5,2\n1,5,2\n2,5,2\n";
  EXPECT_THAT(replies("RECTSTART 9,6\nBOARD\n" + stones + "3,5,2\nDONE\n"),
              ElementsAre("OK", "4,0"));
  EXPECT_THAT(
      replies("start 15 15\nyxboard\n" + stones + "done\nTAKEBACK 3,0\nPLAY 9,9\nTURN 3,5\n"),
      ElementsAre("OK", "OK", "9,9", "4,5"));
}

TEST(Gomocup, FollowsTheRuleWhetherItComesBeforeOrAfterStart) {
  // 2,0 makes six in a row; 4,7 blocks five.
  const std::string board =
      "BOARD\n0,0,1\n1,0,1\n3,0,1\n4,0,1\n5,0,1\n0,7,2\n1,7,2\n2,7,2\n3,7,2\n9,9,2\nDONE\n";
  EXPECT_EQ(replies("START 15\n" + board).back(), "2,0");
  EXPECT_EQ(replies("INFO rule 1\nSTART 15\n" + board).back(), "4,7");
  EXPECT_EQ(replies("START 15\nINFO rule 4\n" + board).back(), "4,7");
  EXPECT_EQ(replies("start 15 15\ninfo rule 2\n" + board).back(), "4,7");
}

TEST(Gomocup, OnlyCarosRule8WinsWithAnOverline) {
  const std::string board =
      "BOARD\n1,0,1\n0,5,2\n2,0,1\n1,5,2\n3,0,1\n2,5,2\n5,0,1\n3,5,2\n6,0,1\n9,9,2\nDONE\n";
  EXPECT_THAT(replies("START 15\nINFO rule 8\n" + board), ElementsAre("OK", "4,0"));
  EXPECT_THAT(replies("START 15\nINFO rule 9\n" + board), ElementsAre("OK", "4,5"));
}

TEST(Gomocup, WhatItCannotPlayGetsAnErrorAndItContinues) {
  EXPECT_THAT(replies("BEGIN\nSTART 23\nSTART x\nSTART 15\nINFO rule 12\nBEGIN\nINFO rule "
                      "2\nBEGIN\nINFO rule 0\nBEGIN\n"),
              ElementsAre(is_error(), is_error(), is_error(), "OK", is_error(), is_error(), "7,7"));
  EXPECT_THAT(replies("START 15\nBEGIN\nTURN 7,7\nTURN 15,0\nTURN\nTAKEBACK "
                      "0,0\nBOARD\n1,1,3\nx\nDONE\nINFO\nINFO rule x\nzzz\nTURN 0,0\n"),
              ElementsAre("OK", "7,7", is_error(), is_error(), is_error(), is_error(), is_error(),
                          StartsWith("UNKNOWN "), is_point()));
}

TEST(Gomocup, YxstopGetsAMoveAtOnceAndEndGetsNone) {
  const std::string thinking = "START 15\nINFO timeout_turn 100000000\nTURN 7,7\n";
  EXPECT_THAT(replies(thinking + "YXSTOP\nABOUT\n", "gomoku", "uct"),
              ElementsAre("OK", is_point(), StartsWith("name=")));
  EXPECT_THAT(replies(thinking + "END\nABOUT\n", "gomoku", "uct"), ElementsAre("OK"));
  EXPECT_THAT(replies("move JJ\nquit\n", "connect6", "uct,ms=100000000"), ElementsAre());
}

TEST(Protocols, ALineOverTheLimitIsRefusedAndNotCut) {
  const auto padded = [](std::string start, std::size_t length) {
    start.resize(length, ' ');
    return start + "\r\n";
  };
  const auto too_long = HasSubstr("limit of 4096 bytes");
  EXPECT_THAT(replies(padded("START 15", 4096) + padded("TURN 1,1", 4097) + "BOARD\n" +
                      padded("1,1,2", 100'000) + "DONE\n" + padded("END", 4097) + "BEGIN\n"),
              ElementsAre("OK", too_long, too_long, too_long, "7,7"));
  EXPECT_THAT(replies(padded("next", 4097), "connect6"), ElementsAre(too_long));
  EXPECT_THAT(dialogue(padded("h8", 4097) + "a1\n", Position(Rules())),
              testing::AllOf(too_long, HasSubstr("Moves: a1")));
}

TEST(Gomocup, TheShippedNetsPlayEveryRuleInLittleMemoryToo) {
  for (const char* const info : {"INFO rule 0", "INFO rule 1", "INFO rule 4",
                                 "INFO max_memory 5000000", "INFO thread_num 2"}) {
    EXPECT_THAT(
        replies(
            fmt::format(
                "START 20\n{}\nINFO max_node 50\nBOARD\n5,5,2\n6,5,2\n7,5,2\n0,0,1\n19,0,1\nDONE\n",
                info),
            "gomoku", "net"),
        ElementsAre("OK", AnyOf("4,5", "8,5")));
  }
}

TEST(Gomocup, BlockedPointsAreExcludedUntilUnblockedAndNbestPrintsMultiPv) {
  const std::string stones = "0,0,1\n1,0,1\n2,0,1\n3,0,1\n0,5,2\n1,5,2\n2,5,2\n3,5,2\ndone\n";
  const std::string board = "board\n" + stones;
  EXPECT_THAT(
      replies("start 15 15\nyxblock\n4,0\n4,0\ndone\n" + board + "yxblockundo\n4,0\ndone\n" +
                  board + "yxblock\n4,0\ndone\nyxblockreset\nyxboard\n" + stones +
                  "yxnbest 2\nyxnbest x\n",
              "gomoku", "net,nodes=500"),
      ElementsAre("OK", "4,5", "4,0", "MESSAGE (1) 4,0 win in 1: A11", StartsWith("MESSAGE (2) "),
                  "4,0", is_error()));
  EXPECT_THAT(replies("start 15 15\nyxblock\n4,0\ndone\n" + board).back(), HasSubstr("only a net"));
}

TEST(Gomocup, PonderingGivesWayToEveryCommand) {
  EXPECT_THAT(replies("START 15\nINFO pondering 1\nBOARD\n7,7,2\nDONE\nTURN 0,0\nINFO rule 4\nINFO "
                      "max_memory 40000000\n"
                      "TURN 14,0\nSTART 20\nBEGIN\n",
                      "gomoku", "net,nodes=200"),
              ElementsAre("OK", is_point(), is_point(), is_point(), "OK", is_point()));
}

TEST(Gomocup, Swap2TakesTheBetterSide) {
  EXPECT_THAT(replies("START 15\nSWAP2BOARD\nDONE\n").back(),
              MatchesRegex("[0-9]+,[0-9]+ [0-9]+,[0-9]+ [0-9]+,[0-9]+"));
  EXPECT_EQ(replies("START 15\nSWAP2BOARD\n7,7\n0,0\n8,7\nDONE\n").back(), "SWAP");
  EXPECT_THAT(replies("START 15\nSWAP2BOARD\n0,0\n7,7\n14,0\n8,7\n0,14\nDONE\n").back(),
              is_point());
  EXPECT_THAT(replies("START 15\nSWAP2BOARD\n7,7\nDONE\n").back(), is_error());
}

TEST(GameClock, KeepsWithinTheTurnAndLastsTheLongestGame) {
  GameClock clock;
  EXPECT_FALSE(clock.allowance().milliseconds);
  clock.set_turn_limit(100);
  EXPECT_EQ(clock.allowance().milliseconds, 90);
  clock.set_game_limit(5000);
  double used = 0;
  for (int move = 0; move < kMaxPoints / 2; ++move) {
    const double time = clock.allowance().most_milliseconds.value_or(90) + 1;
    clock.spend(time);
    used += time;
  }
  EXPECT_NEAR(used, 4750, 250);
  clock.new_game();
  EXPECT_EQ(clock.allowance().milliseconds, 90);
  clock.set_time_left(-5);
  EXPECT_EQ(clock.allowance().milliseconds, 0);
  clock.set_game_limit(0);
  EXPECT_EQ(clock.allowance().milliseconds, 90);
}

TEST(Connect6Protocol, AnswersBothStylesOfManager) {
  const auto turn = MatchesRegex("move [A-S]{4}");
  EXPECT_THAT(
      replies(
          "name\ndepth 2\nvcf\nnew black\nmove KKLL\nnew white\nmove JJJJ\nmove ZZ\nquit\nname\n",
          "connect6"),
      ElementsAre("name Tengen", "move JJ", turn, turn, StartsWith("error")));
  EXPECT_THAT(
      replies(
          "new xxx\nblack AA\nwhite SSSQ\nblack BACA\nwhite SOSM\nblack DASA\nwhite QSQQ\nnext\n",
          "connect6"),
      ElementsAre(AnyOf("move EAFA", "move FAEA")));
}

TEST(Dialogue, AsksAgainAfterABadPointAndEndsWithTheInput) {
  const std::string said =
      dialogue("z9\nhello\nB2\r\nb2\na1 a2\n", Position(parse_rules("tictactoe")), "perfect");
  for (const char* const part : {"off the board", "not a point", "White plays", "b2 is taken",
                                 "give one point", "Moves: b2"}) {
    EXPECT_THAT(said, HasSubstr(part));
  }
}

TEST(Dialogue, UndoesAndPlaysToTheEnd) {
  EXPECT_THAT(dialogue("a1\nc3\nundo\nb1\na2\nb2\na3\n", Position(parse_rules("tictactoe"))),
              HasSubstr("Black wins.\nMoves: a1b1a2b2a3"));
  EXPECT_THAT(dialogue("j10\na1 b1\nc1\n", Position(parse_rules("connect6"))),
              HasSubstr("Black to place one stone. > \nMoves: j10a1b1c1"));
  EXPECT_THAT(dialogue("g7\n", after("renju", "h8g6f6g5f7g4h7g3g2a1")),
              HasSubstr("g7 is forbidden to Black: it makes a double"));
}

TEST(Dialogue, GoesThroughAnOpeningRuleAndSavesTheGame) {
  const Scratch scratch;
  const std::string said = dialogue(
      fmt::format("h8 a1 i8\nh9\ncomment Well.\nsave {}\nresign\n", (scratch / "a.sgf").string()),
      Position(parse_rules("standard")), "net,nodes=20", OpeningRule::Swap2);
  EXPECT_THAT(said, testing::ContainsRegex(
                        "second player chooses black.*White .O.: you.*Black plays.*White resigns"));
  EXPECT_THAT(contents(scratch / "a.sgf"),
              testing::ContainsRegex(R"(PW\[human\].*XC\[black\];W\[hg\];B\[..\]C\[Well)"));
}

TEST(Difficulty, NoneBelowTheStrongestPlaysTheSameGameEveryTime) {
  const Rules rules;
  const Entrant opponent = make_entrant(parse_player("alphabeta,level=1"), rules, {});
  for (const char* const name : {"beginner", "easy", "medium", "hard", "expert"}) {
    const Entrant entrant = make_entrant(parse_player(resolve_difficulty(name, rules)), rules, {});
    const std::array players = {opponent.make(), entrant.make()};
    std::set<std::uint64_t> games;
    for (int seed = 1; seed <= 8; ++seed) {
      for (const auto& player : players) player->new_game(seed);
      Position position(rules);
      for (int side = 0; position.move_count() < 16 && !position.is_over(); side = 1 - side)
        play_turn(
            position,
            players[side]->decide(position, (side == 0 ? opponent : entrant).limits, {}).turn);
      games.insert(symmetric_hash(position));
    }
    EXPECT_GE(games.size(), 4U) << name;
  }
}

TEST(Difficulty, AWeakOneTakesNoShareOfALongClockOverAnOpeningRule) {
  EXPECT_TRUE(opening_limits(parse_player(resolve_difficulty("beginner", {})), 60'000).nodes);
}

TEST(Difficulty, EachBeatsTheOneBeforeIt) {
  const Rules rules = parse_rules("gomoku:11");
  Tournament steps{{}, {{1, 0}, {2, 1}, {3, 2}}, 40, 1, 2};
  for (const Difficulty& difficulty : difficulties(rules))
    steps.entrants.push_back(make_entrant(parse_player(difficulty.player), rules, {}));
  Openings openings(random_openings(rules, 1));
  const Standings standings(steps, play_tournament(steps, openings, {}));
  for (const auto& pairing : standings.pairings) EXPECT_GT(pairing.score(), 0.6);
}

}  // namespace
}  // namespace tengen
