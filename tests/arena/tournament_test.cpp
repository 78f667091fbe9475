#include <nlohmann/json.hpp>

#include "arena/pairing_json.h"
#include "tests/helpers/match.h"

namespace tengen {
namespace {

TEST(Tournament, CountsThePentanomialResultOfEachOpening) {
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
  EXPECT_THAT(Standings({std::vector<Entrant>(2), {{0, 1}}}, games).pairings.front().pentanomial,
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
  Openings centre = listed("gomoku", {"h8"});
  const Pairing result = Standings(match, play_tournament(match, centre, {})).pairings.front();
  EXPECT_EQ(result.distinct_games, 2);
  EXPECT_EQ(result.groups.size(), 1U);
  const Rating rating =
      fit_ratings(std::array<std::optional<double>, 2>{std::nullopt, 0.0}, {&result, 1}).front();
  EXPECT_LT(rating.low, 0);
  EXPECT_GT(rating.high, 0);
}

TEST(Tournament, AnOpeningsMirrorImagesAreOneCluster) {
  const Tournament match{{entrant("random", {}), entrant("random", {})}, {{0, 1}}, 24};
  Openings openings = listed("gomoku", {"b1c3", "h8a2", "n1m3"});
  const Pairing result = Standings(match, play_tournament(match, openings, {})).pairings.front();
  EXPECT_EQ(result.distinct_games, 24);
  EXPECT_EQ(result.distinct_openings, 2);
  nlohmann::ordered_json json;
  write_results(result, json);
  EXPECT_TRUE(std::ranges::equal(read_results(0, 1, nlohmann::json::parse(json.dump())).groups,
                                 result.groups, {}, &GameGroup::opening, &GameGroup::opening));
}

TEST(Tournament, AGameIsDrawnAtTheEndOfTheTurnThatReachesTheLimitUnlessThatWins) {
  const Rules rules = parse_rules("connect6");
  const Tournament match{.entrants = {entrant("greedy", rules), entrant("greedy", rules)},
                         .pairings = {{0, 1}},
                         .games_per_pairing = 4,
                         .draw_after = 12};
  Openings openings = listed("connect6", {"j10a1a3c10s19s1s3", "j10a1a3j11j12s1s3j13s19a5a7"});
  const std::vector<PlayedGame> games = play_tournament(match, openings, {});
  EXPECT_EQ(games[0].result, Result::Draw);
  EXPECT_EQ(games[0].moves.size(), 13U);
  EXPECT_EQ(games[2].result, Result::BlackWins);
}

TEST(Tournament, AStopKeepsTheFinishedGames) {
  const Tournament match{{entrant("greedy", {}), entrant("random", {})}, {{0, 1}}, 1000};
  Openings openings(random_openings({}, 1));
  std::stop_source stop;
  const auto stop_at_three = [&](std::span<const PlayedGame> games) {
    if (games.size() == 3) stop.request_stop();
  };
  EXPECT_EQ(play_tournament(match, openings, stop.get_token(), stop_at_three).size(), 3U);
}

}  // namespace
}  // namespace tengen
