#include "arena/sharp_openings.h"
#include "game/symmetry.h"
#include "tests/helpers/match.h"

namespace tengen {
namespace {

TEST(Openings, GeneratedOnesAreRepeatableDistinctAndEndOnAWholeTurn) {
  for (const char* const game : {"gomoku", "renju", "connect6", "mnk:6x6x4"}) {
    const Rules rules = parse_rules(game);
    Openings openings(rules, 1);
    std::set<std::uint64_t> distinct;
    for (int number = 0; number < 20; ++number) {
      distinct.insert(symmetric_hash(openings.at(number)));
      EXPECT_EQ(openings.at(number).stones_left(), rules.stones_per_turn);
    }
    EXPECT_EQ(distinct.size(), 20U);
    EXPECT_EQ(Openings(rules, 1).at(3).hash(), openings.at(3).hash());
    EXPECT_NE(Openings(rules, 2).at(3).hash(), openings.at(3).hash());
  }
}

TEST(Openings, ListedOnesComeInOrderAndThenMirrored) {
  Openings openings({after("gomoku", "b1"), after("gomoku", "h8")});
  EXPECT_EQ(to_string(openings.at(1).moves()), "h8");
  EXPECT_EQ(to_string(openings.at(2).moves()), "n1");
  EXPECT_EQ(to_string(openings.at(9).moves()), "b1");
}

TEST(Openings, SharpOnesDependOnlyOnTheirSeedAndNumber) {
  for (const char* const game : {"mnk:4x4x4", "tictactoe"}) {
    const Rules rules = parse_rules(game);
    Openings openings(sharp_openings(rules, 1));
    const Position first = openings.at(0);
    EXPECT_FALSE(first.is_over());
    EXPECT_EQ(sharp_openings(rules, 1)(1).hash(), openings.at(1).hash());
    EXPECT_EQ(openings.at(0).hash(), first.hash());
  }
}

TEST(Tournament, CountsWhatEachOpeningsTwoGamesGave) {
  std::vector<PlayedGame> games;
  for (const char result : std::string_view("WW"
                                            "DW"
                                            "WD"
                                            "LW"
                                            "DD"
                                            "LD"
                                            "DL"
                                            "LD"
                                            "LL"
                                            "W")) {
    const int number = static_cast<int>(games.size());
    const Color color = (number % 2 == 0) == (result == 'W') ? Color::Black : Color::White;
    games.push_back({.number = number,
                     .entrants = {number % 2, 1 - number % 2},
                     .result = result == 'D' ? Result::Draw : win_for(color)});
  }
  EXPECT_THAT(Standings({std::vector<Entrant>(2), {{0, 1}}}, games).pairings.front().pair_results,
              ElementsAre(1, 2, 1, 1, 3, 1));
}

TEST(Tournament, PlaysEachOpeningWithBothColoursAndNoGameTwice) {
  Match match("greedy", "alphabeta,level=2", 21);
  ASSERT_EQ(match.result.games(), 21);
  EXPECT_EQ(match.result.distinct_games, 21);
  for (const PlayedGame& game : match.games) {
    EXPECT_EQ(game.entrants[0], game.number % 2);
    EXPECT_THAT(to_string(game.moves),
                testing::StartsWith(to_string(match.openings.at(game.number / 2).moves())));
  }
  EXPECT_LT(match.result.score(), 0.4);
}

TEST(Tournament, GivesTheSameGamesOnAnyNumberOfThreads) {
  const Match one("uct,nodes=20", "net,nodes=20", 6);
  const Match many("uct,nodes=20", "net,nodes=20", 6, "gomoku", 5);
  for (int game = 0; game < 6; ++game) EXPECT_EQ(one.games[game].moves, many.games[game].moves);
}

TEST(Tournament, APlayerAgainstItselfScoresHalf) {
  const Match match("uct,nodes=10", "uct,nodes=10", 100, "gomoku:9");
  const Rating rating =
      fit_ratings(std::array<std::optional<double>, 2>{std::nullopt, 0.0}, {&match.result, 1})
          .front();
  EXPECT_LT(rating.low, 0);
  EXPECT_GT(rating.high, 0);
  EXPECT_EQ(match.result.distinct_games, 100);
}

TEST(Tournament, RepeatedGamesAreCountedAsSuchAndAddNoConfidence) {
  const Tournament match{{entrant("greedy", {}), entrant("alphabeta,level=2", {})}, {{0, 1}}, 40};
  Openings centre({after("gomoku", "h8")});
  const Pairing result = Standings(match, play_tournament(match, centre, {})).pairings.front();
  EXPECT_EQ(result.distinct_games, 2);
  EXPECT_EQ(result.groups.size(), 1U);
  const Rating rating =
      fit_ratings(std::array<std::optional<double>, 2>{std::nullopt, 0.0}, {&result, 1}).front();
  EXPECT_LT(rating.low, 0);
  EXPECT_GT(rating.high, 0);
}

TEST(Tournament, AGameIsDrawnAtTheEndOfTheTurnThatReachesTheLimitUnlessThatWins) {
  const Rules rules = parse_rules("connect6");
  const Tournament match{.entrants = {entrant("greedy", rules), entrant("greedy", rules)},
                         .pairings = {{0, 1}},
                         .games_per_pairing = 4,
                         .draw_after = 12};
  Openings openings(
      {after("connect6", "j10a1a3c10s19s1s3"), after("connect6", "j10a1a3j11j12s1s3j13s19a5a7")});
  const std::vector<PlayedGame> games = play_tournament(match, openings, {});
  EXPECT_EQ(games[0].result, Result::Draw);
  EXPECT_EQ(games[0].moves.size(), 13U);
  EXPECT_EQ(games[2].result, Result::BlackWins);
}

TEST(Tournament, AStopKeepsTheFinishedGames) {
  const Tournament match{{entrant("greedy", {}), entrant("random", {})}, {{0, 1}}, 1000};
  Openings openings({}, 1);
  std::stop_source stop;
  const auto stop_at_three = [&](std::span<const PlayedGame> games) {
    return games.size() < 3 || stop.request_stop();
  };
  EXPECT_EQ(play_tournament(match, openings, stop.get_token(), stop_at_three).size(), 3U);
}

}  // namespace
}  // namespace tengen
