#include <atomic>
#include <set>

#include "arena/openings/balanced_openings.h"
#include "arena/openings/book_making.h"
#include "arena/openings/sharp_openings.h"
#include "game/symmetry.h"
#include "support/parallel.h"
#include "tests/helpers/match.h"

namespace tengen {
namespace {

TEST(Openings, RandomOnesAreRepeatableDistinctAndEndOnAWholeTurn) {
  for (const char* const game : {"gomoku", "renju", "connect6", "mnk:6x6x4"}) {
    const Rules rules = parse_rules(game);
    Openings openings(random_openings(rules, 1));
    std::set<std::uint64_t> distinct;
    for (int number = 0; number < 20; ++number) {
      distinct.insert(symmetric_hash(openings.at(number)));
      EXPECT_EQ(openings.at(number).stones_left(), rules.stones_per_turn);
    }
    EXPECT_EQ(distinct.size(), 20U);
    EXPECT_EQ(Openings(random_openings(rules, 1)).at(3).hash(), openings.at(3).hash());
    EXPECT_NE(Openings(random_openings(rules, 2)).at(3).hash(), openings.at(3).hash());
  }
}

// The ladder's scale rests on them.
TEST(Openings, RandomOnesAreThoseOfEarlierReleases) {
  Openings openings(random_openings({}, 1));
  EXPECT_EQ(to_string(openings.at(0).moves()), "c4e2f1d3f4e1d1");
  EXPECT_EQ(to_string(openings.at(9).moves()), "h11i11j11h8f15i15d8");
}

TEST(Openings, ListedOnesComeInOrderAndThenMirroredWithOneNotice) {
  std::vector<std::string> told;
  Openings openings =
      listed("gomoku", {"b1", "h8"}, [&](const std::string& news) { told.push_back(news); });
  EXPECT_EQ(to_string(openings.at(1).moves()), "h8");
  EXPECT_THAT(told, ElementsAre());
  EXPECT_EQ(to_string(openings.at(2).moves()), "n1");
  EXPECT_EQ(to_string(openings.at(9).moves()), "b1");
  EXPECT_THAT(told, ElementsAre(HasSubstr("run out after 2 distinct")));
}

TEST(Openings, SharpOnesDependOnlyOnTheirSeedAndNumber) {
  for (const char* const game : {"mnk:4x4x4", "tictactoe"}) {
    const Rules rules = parse_rules(game);
    Openings openings(sharp_openings(rules, 1));
    const Position first = openings.at(0);
    EXPECT_FALSE(first.is_over());
    EXPECT_EQ(sharp_openings(rules, 1).make(1, {}).hash(), openings.at(1).hash());
    EXPECT_EQ(openings.at(0).hash(), first.hash());
  }
}

TEST(Openings, EachShippedBookHasAThousandDistinctOnesThatEndOnAWholeTurn) {
  for (const char* const game : {"gomoku", "standard", "renju", "connect6"}) {
    const Rules rules = parse_rules(game);
    OpeningKeys distinct;
    for (const MoveList& moves : shipped_book(rules)) {
      const Position opening = parse_position(to_string(moves), rules);
      EXPECT_FALSE(opening.is_over());
      EXPECT_EQ(opening.stones_left(), rules.stones_per_turn);
      EXPECT_TRUE(distinct.insert(symmetric_hash(opening)).second);
    }
    EXPECT_GE(distinct.size(), 1000U) << game;
  }
  EXPECT_THAT(shipped_book(parse_rules("gomoku:20")), ElementsAre());
}

TEST(Openings, BalancedOnesAreTheBookShuffledAndThenNewOnes) {
  std::vector<std::string> told;
  Openings openings(balanced_openings({}, 1, 0),
                    [&](const std::string& news) { told.push_back(news); });
  const std::vector<MoveList> book = shipped_book({});
  std::set<MoveList> unused(book.begin(), book.end());
  const auto count = static_cast<int>(book.size());
  const auto moves_at = [&](int number) {
    return parse_points(to_string(openings.at(number).moves()), {});
  };
  for (int number = 0; number < count; ++number) EXPECT_EQ(unused.erase(moves_at(number)), 1U);
  EXPECT_THAT(told, ElementsAre());
  for (int number = count; number < count + 3; ++number)
    EXPECT_EQ(std::ranges::count(book, moves_at(number)), 0);
  EXPECT_THAT(told, ElementsAre(HasSubstr("further ones are balanced on the spot")));
  EXPECT_NE(Openings(balanced_openings({}, 2, 0)).at(0).hash(), openings.at(0).hash());
}

TEST(Openings, ThoseBalancedOnTheSpotAreDistinctAndTheSameOnAnyThreads) {
  for (const char* const game : {"gomoku:9", "connect4", "mnk:6x6x4", "connect6:11"}) {
    Openings alone(balanced_openings(parse_rules(game), 1, 0));
    Openings shared(balanced_openings(parse_rules(game), 1, 0));
    for_each_index(60, 4, [&](int game_number) { shared.at(game_number / 2); });
    OpeningKeys distinct;
    for (int number = 0; number < 30; ++number) {
      EXPECT_EQ(alone.at(number).hash(), shared.at(number).hash());
      distinct.insert(symmetric_hash(alone.at(number)));
    }
    EXPECT_EQ(distinct.size(), 30U) << game;
  }
}

TEST(Openings, ATinyBoardRepeatsItsDrawnOnesRatherThanTakeADecidedOne) {
  const Rules rules = parse_rules("tictactoe");
  int notices = 0;
  Openings openings(balanced_openings(rules, 1, 5000), [&](const std::string&) { ++notices; });
  OpeningKeys distinct;
  for (int number = 0; number < 40; ++number) {
    Position opening = openings.at(number);
    if (!distinct.insert(symmetric_hash(opening)).second) continue;
    for (const Color color : kColors) EXPECT_FALSE(wins_within(opening, color, 9));
  }
  // Three of one stone, and five of two.
  EXPECT_EQ(distinct.size(), 8U);
  EXPECT_EQ(notices, 1);
}

TEST(Openings, OneThatIsRecalledIsNotMadeAgain) {
  std::atomic<int> made = 0;
  Openings openings({{}, [&](int number, const OpeningKeys&) {
                       ++made;
                       return position_after({}, std::array{Point(number, 0)});
                     }});
  openings.recall(0, parse_points("h8", {}));
  openings.recall(2, parse_points("h7", {}));
  EXPECT_EQ(to_string(openings.at(3).moves()), "d1");
  EXPECT_EQ(to_string(openings.at(2).moves()), "h7");
  EXPECT_EQ(made, 2);
}

TEST(Openings, ThoseThatAreSkippedAreNeitherMadeNorRepeated) {
  std::vector<int> made;
  Openings openings({{}, [&](int number, const OpeningKeys& used) {
                       made.push_back(number);
                       return after("gomoku", used.empty() ? "h8" : "h7");
                     }});
  openings.skip(500, {symmetric_hash(after("gomoku", "h8"))});
  EXPECT_EQ(to_string(openings.at(500).moves()), "h7");
  EXPECT_THAT(made, testing::Each(500));
}

TEST(Openings, TheEffortIsThatOfTheSecondSlowestPlayer) {
  const auto effort = [](const char* one, const char* other) {
    return effort_of(std::array{parse_player(one), parse_player(other)}, 100);
  };
  EXPECT_EQ(effort("net,nodes=800", "net,nodes=200"), 200);
  EXPECT_EQ(effort("net", "greedy"), 0);
  EXPECT_GT(effort("net", "alphabeta"), 1000);
  EXPECT_LT(effort("net", "alphabeta,level=2"), 10);
}

TEST(OpeningJudge, FindsNeitherALeadNorAForcedMoveEven) {
  const OpeningJudge judge(best_judge({}), {}, {}, 250);
  const std::unique_ptr<Player> player = judge.make_player();
  EXPECT_FALSE(judge.evaluate(after("gomoku", "h8a1i9o1"), *player, {}).is_even());
  EXPECT_EQ(judge.evaluate(after("gomoku", "a1h8a2h9a3o15a4"), *player, {}).is_even(), false);
  const OpeningJudge classic(parse_player("alphabeta"), {}, {}, 250);
  EXPECT_EQ(
      classic.evaluate(after("gomoku", "a1h8a2o1a3o15a4"), *classic.make_player(), {}).imbalance,
      1);
  const OpeningJudge blind(parse_player("random"), {}, {}, 250);
  EXPECT_THAT(error_of([&] { blind.evaluate(after("gomoku", "h8"), *blind.make_player(), {}); }),
              HasSubstr("no value"));
}

TEST(Books, AreTheSameOnAnyThreadsAndEndWhereTheGameHasNoMore) {
  const Rules rules = parse_rules("gomoku:9");
  const OpeningJudge judge(best_judge(rules), rules, {}, 100);
  const std::vector<MoveList> book = make_book({rules, 8, 1, 1}, judge, {});
  EXPECT_EQ(book.size(), 8U);
  EXPECT_EQ(make_book({rules, 5, 1, 3}, judge, {}), std::vector(book.begin(), book.begin() + 5));
  const Rules tiny = parse_rules("tictactoe");
  EXPECT_EQ(make_book({tiny, 1000, 1, 2}, {parse_player("perfect"), tiny, {}, 1}, {}).size(), 8U);
}

}  // namespace
}  // namespace tengen
