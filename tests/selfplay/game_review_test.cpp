#include "selfplay/game_review.h"

#include "model/cpu/evaluators.h"
#include "model/shipped_nets.h"
#include "selfplay/targets.h"
#include "selfplay/workers.h"
#include "tests/helpers/helpers.h"

namespace tengen {
namespace {

// The searches are of the last two stones of `moves`, whose targets are half for `other`.
GameRecord cut_off_game(std::string_view moves, Point other) {
  GameRecord game{after("gomoku", moves).move_list(), Result::Unfinished, {}, {}};
  for (const Point move : std::span(game.moves).last(2)) {
    game.searches.push_back({0, static_cast<std::uint32_t>(game.policies.size()), 2});
    game.policies.insert(game.policies.end(), {{move, 32767}, {other, 32767}});
  }
  return game;
}

TEST(GameReview, RestartsFromAMissedWinAndCorrectsTheMoveThatAllowedIt) {
  // White plays o1 and leaves Black a double three at j8, but Black plays o15.
  GameRecord game = cut_off_game("h8a1i8a4j9a13j10o1o15", point("j8"));
  const auto net = cpu_evaluators(shipped_net({}))({});
  GameReview({}, 30, net.get()).correct(game);
  EXPECT_EQ(game.result, Result::BlackWins);
  EXPECT_EQ(game.opening_length(), 7);
  EXPECT_NE(game.moves[8], point("o15"));
  EXPECT_THAT(game.policy(0), ElementsAre(PolicyEntry{point("j8"), 65535}));
  EXPECT_EQ(game.searches[0].value, 0);
  for (int search = 1; search < std::ssize(game.searches); search += 2) {
    EXPECT_THAT(game.policy(search), ElementsAre(PolicyEntry{game.moves[7 + search], 65535}));
    EXPECT_EQ(value_targets({}, game, 0.5F)[search], 1);
  }
  EXPECT_THAT(decode_games(encode_games({}, {&game, 1})).games, ElementsAre(game));
}

TEST(GameReview, LeavesAGameWithoutAWinAsItIs) {
  const GameRecord played = cut_off_game("h8h9i9g7", point("j10"));
  GameRecord game = played;
  GameReview({}, 200, nullptr).correct(game);
  EXPECT_EQ(game, played);
}

TEST(GameReview, ChangesResultsInEveryGameOfThreatsAndKeepsTheRecordsSound) {
  const EvaluatorFactory blind = [](const Rules&) {
    return std::make_unique<FlatEvaluator>(nullptr, true);
  };
  for (const char* const name : {"gomoku:9", "renju:9", "caro:9", "connect6:9"}) {
    const Rules rules = parse_rules(name);
    SelfPlaySettings settings{.games = 12, .simulations = 4, .proof_nodes = 0, .openings = {}};
    const std::vector<GameRecord> played = play_games(rules, settings, blind, 1, 1, {}).games;
    settings.proof_nodes = 100;
    const std::vector<GameRecord> games = play_games(rules, settings, blind, 1, 1, {}).games;
    EXPECT_FALSE(std::ranges::equal(games, played, {}, &GameRecord::result, &GameRecord::result))
        << name;
    EXPECT_EQ(decode_games(encode_games(rules, games)).games, games) << name;
    EXPECT_EQ(play_games(rules, settings, blind, 1, 3, {}).games, games) << name;
  }
}

}  // namespace
}  // namespace tengen
