// The sequences of commands that Yixin-Board sends, and the answers that it waits for.
#include <set>
#include <sstream>

#include "frontends/protocols/game_clock.h"
#include "frontends/protocols/protocols.h"
#include "support/text.h"
#include "tests/helpers/helpers.h"

namespace tengen {
namespace {

using testing::Each;
using testing::MatchesRegex;

// After its start-up, and without the OK of each `start`.
std::vector<std::string> yixin(std::string_view size, int rule, const std::string& script,
                               bool is_detailed = false) {
  Engine engine(parse_player("net,nodes=10"), {});
  std::istringstream input(fmt::format(
      "{}START {}\nINFO max_node 10000\nINFO timeout_match 100000000\nINFO time_left 100000000\n"
      "INFO timeout_turn 2000000\nINFO max_depth 225\nINFO time_increment 0\nINFO caution_factor "
      "1\n"
      "INFO thread_num 1\nINFO hash_size 524288\nINFO pondering 0\nINFO vcthread 0\nINFO rule "
      "{}\n{}",
      is_detailed ? "info show_detail 1\nyxshowinfo\n" : "", size, rule, script));
  std::ostringstream output;
  speak_gomocup(engine, {}, input, output);
  std::vector<std::string> lines;
  for_each_line(output.str(), [&](int, std::string_view line) {
    if (line != "OK") lines.emplace_back(line);
  });
  return lines;
}

// Each "row,column" in playing order, marked as the side to move's or the other's.
std::string stones_block(std::string_view command, std::string_view stones,
                         std::string_view size = "15 15") {
  const std::vector<std::string_view> each = split(stones, " ");
  std::string text =
      fmt::format("INFO time_left 100000\nyxhashclear\nstart {}\n{}\n", size, command);
  for (std::size_t index = 0; index < each.size(); ++index)
    text += fmt::format("{},{}\n", each[index], each.size() % 2 == index % 2 ? 1 : 2);
  return text + "done\n";
}

std::string points_block(std::string_view command, std::string_view points) {
  std::string text = fmt::format("{}\n", command);
  for (const std::string_view point : split(points, " ")) text += fmt::format("{}\n", point);
  return text + "done\n";
}

TEST(Yixin, OnAnOblongBoardPointsAreRowAndColumn) {
  const std::string four = "2,16 0,0 2,17 0,2 2,18 0,4 2,19 9,19";
  EXPECT_THAT(yixin("20 10", 0, stones_block("board", four, "20 10")), ElementsAre("2,15"));
  EXPECT_THAT(yixin("20 10", 0, stones_block("yxboard", four, "20 10") + "yxnbest 1\n"),
              ElementsAre("MESSAGE (1) 2,15 win in 1: P8", "2,15"));
  EXPECT_THAT(yixin("20 10", 0, "turn 10,0\n"), ElementsAre(testing::StartsWith("ERROR")));
}

TEST(Yixin, IsToldTheForbiddenPointsAfterASetUpAndAfterTheEnginesMove) {
  const std::string threes = "3,11 9,0 3,13 9,2 2,12 9,4 4,12";
  const std::string set_up = stones_block("yxboard", threes + " 9,6", "20 10") + "yxshowforbid\n";
  EXPECT_THAT(yixin("20 10", 2, set_up), ElementsAre("FORBID 0312."));
  EXPECT_THAT(yixin("20 10", 1, set_up), ElementsAre("FORBID ."));
  EXPECT_THAT(yixin("15 15", 2,
                    stones_block("board",
                                 "9,9 9,8 9,10 0,0 9,11 0,2 9,12 0,4 "
                                 "3,11 12,0 3,13 12,2 2,12 12,4 4,12") +
                        "yxshowforbid\n"),
              ElementsAre("9,13", "FORBID 0312."));
}

TEST(Yixin, GetsTheSearchsProgress) {
  const std::vector<std::string> lines = yixin("15 15", 0, stones_block("board", "7,7"), true);
  EXPECT_THAT(lines.front(), MatchesRegex("MESSAGE INFO MAX_THREAD_NUM [0-9]+"));
  EXPECT_THAT(lines, testing::IsSupersetOf({MatchesRegex("MESSAGE REALTIME BEST " + lines.back()),
                                            MatchesRegex("MESSAGE REALTIME POS [0-9]+,[0-9]+"),
                                            MatchesRegex("MESSAGE REALTIME VAL -?[0-9]+"),
                                            MatchesRegex("MESSAGE REALTIME PV( [A-O][0-9]+)+")}));
  // It takes any other line for a move.
  EXPECT_THAT(std::span(lines).first(lines.size() - 1), Each(testing::StartsWith("MESSAGE ")));
}

TEST(Yixin, BlocksAPathOnlyWhereItLeads) {
  const std::string stones = "0,0 5,0 0,1 5,1 0,2 5,2 0,3 5,3";
  const std::string ask = stones_block("board", stones);
  EXPECT_THAT(yixin("15 15", 0,
                    points_block("yxblockpath", "9,9 0,4") + ask +
                        points_block("yxblockpath", stones + " 0,4") + ask +
                        points_block("yxblockpathundo", stones + " 0,4") + ask),
              ElementsAre("0,4", "5,4", "0,4"));
}

TEST(Yixin, DatabaseCommandsConsumeTheirLines) {
  EXPECT_THAT(yixin("15 15", 0,
                    points_block("yxquerydatabaseall", "7,7 8,8") +
                        points_block("yxedittvddatabase 1 2 0 0", "7,7") +
                        "yxdraw\nyxhashdump\nend.bin\nbegin\n"),
              ElementsAre(testing::StartsWith("MESSAGE "), testing::MatchesRegex("[0-9]+,[0-9]+")));
}

TEST(Yixin, PlaysSwap2FromEitherSeat) {
  const auto stone = [](int number) {
    return MatchesRegex(fmt::format("MESSAGE SWAP2 MOVE{} [0-9]+ [0-9]+", number));
  };
  EXPECT_THAT(yixin("15 15", 1, "yxswap2step1\n"), ElementsAre(stone(1), stone(2), stone(3)));
  const auto answer = [](std::string_view stones, int step) {
    return yixin("15 15", 1, stones_block("yxboard", stones) + fmt::format("yxswap2step{}\n", step))
        .back();
  };
  EXPECT_EQ(answer("7,7 0,0 7,8", 2), "MESSAGE SWAP2 SWAP1 YES");
  EXPECT_EQ(answer("0,0 7,7 0,14", 2), "MESSAGE SWAP2 SWAP1 NO");
  EXPECT_EQ(answer("7,7 0,0 7,8 0,14 8,8", 3), "MESSAGE SWAP2 SWAP2 YES");
  EXPECT_EQ(answer("0,0 7,7 0,14 7,8 14,0", 3), "MESSAGE SWAP2 SWAP2 NO");
  EXPECT_THAT(answer("7,7", 2), HasSubstr("ERROR"));
}

TEST(Yixin, PlaysEachStepOfSoosyrv) {
  const auto step = [](std::string_view name, std::string_view points) {
    return yixin("15 15", 2, points_block(fmt::format("yxsoosorvstep{}", name), points));
  };
  EXPECT_THAT(
      yixin("15 15", 2, "yxsoosorvstep1\n"),
      ElementsAre("MESSAGE SOOSORV MOVE1 7 7", MatchesRegex("MESSAGE SOOSORV MOVE2 [678] [678]"),
                  MatchesRegex("MESSAGE SOOSORV MOVE3 [5-9] [5-9]")));
  EXPECT_THAT(step("2", "7,7 6,7 6,8"), ElementsAre("MESSAGE SOOSORV SWAP1 YES"));
  EXPECT_THAT(step("3", "7,7 6,7 6,8"),
              ElementsAre(MatchesRegex("MESSAGE SOOSORV MOVE4 [0-9]+ [0-9]+ [1-8]")));
  EXPECT_THAT(step("4 1", "7,7 6,7 6,8 0,0"), ElementsAre("MESSAGE SOOSORV SWAP2 NO"));
  const std::vector<std::string> offers = step("5 8", "7,7 6,7 6,8 8,6");
  EXPECT_EQ(std::set(offers.begin(), offers.end()).size(), 10U);
  EXPECT_EQ(offers.front() + offers.back(),
            "MESSAGE SOOSORV MOVE5 REFRESHMESSAGE SOOSORV MOVE5 DONE");
  EXPECT_THAT(step("6", "7,7 6,7 6,8 8,6 7,8 0,1"), ElementsAre("MESSAGE SOOSORV MOVE5C 0 1"));
}

TEST(Yixin, BalancesWithOneStoneOrTwo) {
  const std::string ask = stones_block("yxboard", "7,7 6,7");
  EXPECT_THAT(
      yixin("15 15", 2, ask + "yxbalanceone 0\n" + ask + "yxbalancetwo 0\n"),
      ElementsAre(MatchesRegex("[0-9]+,[0-9]+"), MatchesRegex("[0-9]+,[0-9]+ [0-9]+,[0-9]+")));
}

TEST(GameClock, TheTimeLeftThatComesJustBeforeAStartHolds) {
  GameClock clock;
  clock.set_game_limit(100'000);
  clock.spend(10);
  clock.set_time_left(1000);
  clock.new_game();
  EXPECT_LT(clock.allowance().most_milliseconds, 500);
  clock.spend(10);
  clock.new_game();
  EXPECT_GT(clock.allowance().milliseconds, 1000);
}

}  // namespace
}  // namespace tengen
