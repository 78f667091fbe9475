#include <atomic>
#include <cmath>

#include "model/cpu/evaluators.h"
#include "selfplay/targets.h"
#include "selfplay/workers.h"
#include "tests/helpers/helpers.h"

namespace tengen {
namespace {

SelfPlaySettings quick(int games) {
  SelfPlaySettings settings;
  settings.games = games;
  settings.simulations = 12;
  settings.max_stones = 40;
  return settings;
}

EvaluatorFactory flat(const std::function<float(const Observation&)>& value = {}) {
  return [value](const Rules&) { return std::make_unique<FlatEvaluator>(value, true); };
}

TEST(SelfPlay, GamesDependOnTheSeedButNotOnThreadsOrServers) {
  const Rules rules = parse_rules("gomoku:9");
  for (const NetShape& shape : {NetShape{NetKind::Pairs}, NetShape{NetKind::Resnet, 8, 1}}) {
    const EvaluatorFactory evaluators = cpu_evaluators(random_net(rules, shape, 1));
    SelfPlaySettings settings = quick(5);
    settings.proof_nodes = 20;
    const std::vector<GameRecord> games = play_games(rules, settings, evaluators, 1, 1, {}).games;
    EXPECT_NE(play_games(rules, settings, evaluators, 2, 4, {}).games, games);
    settings.servers = 2;
    EXPECT_EQ(play_games(rules, settings, evaluators, 1, 4, {}).games, games);
  }
}

TEST(SelfPlay, AnyMixOfThreadsBatchesServersAndSimulationsPlaysTheSameGames) {
  const Rules rules = parse_rules("gomoku:7");
  const EvaluatorFactory evaluators = flat([](const Observation& seen) {
    return std::sin(static_cast<float>(seen.own.empty() ? 0 : seen.own.first().slot())) / 2;
  });
  for (const int simulations : {2, 9}) {
    SelfPlaySettings settings = quick(10);
    settings.simulations = simulations;
    const std::vector<GameRecord> games = play_games(rules, settings, evaluators, 1, 1, {}).games;
    std::set<std::vector<Point>> distinct;
    for (const GameRecord& game : games) distinct.insert(game.moves);
    EXPECT_EQ(distinct.size(), 10U);
    for (int mix = 0; mix < 27; ++mix) {
      const int threads = std::array{1, 3, 16}[mix % 3];
      settings.batch = std::array{1, 4, 64}[mix / 3 % 3];
      settings.servers = std::array{0, 1, 3}[mix / 9];
      EXPECT_EQ(play_games(rules, settings, evaluators, 1, threads, {}).games, games) << mix;
    }
  }
}

TEST(SelfPlay, PlaysOnlyTheGamesThatItIsDealt) {
  const Rules rules = parse_rules("gomoku:7");
  const std::vector<GameRecord> whole = play_games(rules, quick(7), flat(), 1, 1, {}).games;
  std::atomic<int> next = 1;
  const GameShare share{2, [&] { return std::min(next.fetch_add(4), 7); }};
  const SelfPlayResult part = play_games(rules, quick(7), flat(), 1, 2, {}, share);
  EXPECT_THAT(part.numbers, ElementsAre(1, 5));
  EXPECT_THAT(part.games, ElementsAre(whole[1], whole[5]));
}

TEST(SelfPlay, ReportsHowFullTheServersBatchesAre) {
  SelfPlaySettings settings = quick(1);
  settings.batch = 8;
  EXPECT_FALSE(play_games({}, settings, flat(), 1, 1, {}).load);
  settings.servers = 2;
  EXPECT_EQ(play_games({}, settings, flat(), 1, 1, {}).load.value_or(BatchLoad()).fullness, 0.125);
}

TEST(SelfPlay, EveryRuleSetGivesLegalGamesWhoseRecordsSurviveARoundTrip) {
  for (const Rules& rules : varied_rules()) {
    for (const RootPolicy root : {RootPolicy::Gumbel, RootPolicy::Dirichlet}) {
      SelfPlaySettings settings = quick(6);
      settings.search.root = root;
      settings.search.tactics = root == RootPolicy::Gumbel;
      const std::vector<GameRecord> games = play_games(rules, settings, flat(), 1, 1, {}).games;
      EXPECT_EQ(decode_games(encode_games(rules, games)).games, games);
      for (const GameRecord& game : games) {
        Position position(rules);
        for (const Point move : game.moves) {
          const int search = position.move_count() - game.opening_length();
          for (const PolicyEntry& entry :
               search < 0 ? std::span<const PolicyEntry>() : game.policy(search)) {
            ASSERT_TRUE(position.legal_moves().contains(entry.move));
          }
          ASSERT_TRUE(position.legal_moves().contains(move));
          position.play(move);
        }
      }
    }
  }
}

TEST(SelfPlay, StartsFromTheMostEvenOpeningOrFromTheEmptyBoard) {
  SelfPlaySettings settings = quick(60);
  settings.max_stones = 1;
  settings.openings = {.empty_share = 0.3F, .candidates = 80};
  const auto even_at_five = [](const Observation& seen) {
    return (seen.own | seen.opponent).size() == 5 ? 0.1F : -0.8F;
  };
  std::map<int, int> lengths;
  for (const GameRecord& game : play_games({}, settings, flat(even_at_five), 1, 1, {}).games)
    ++lengths[game.opening_length()];
  EXPECT_EQ(lengths[0] + lengths[5], 60);
  EXPECT_NEAR(lengths[0], 18, 10);
}

TEST(SelfPlay, AStopOrAFailureInMidSearchEndsEveryWorker) {
  for (const int servers : {0, 1, 3}) {
    SelfPlaySettings settings = quick(5000);
    settings.servers = servers;
    std::stop_source stop;
    std::atomic<int> calls = 0;
    const auto stopping = [&](const Observation&) {
      if (++calls == 1000) stop.request_stop();
      return 0.0F;
    };
    EXPECT_LT(play_games({}, settings, flat(stopping), 1, 4, stop.get_token()).games.size(), 100U);
    const auto failing = [&](const Observation&) {
      return ++calls % 1000 == 0 ? throw std::runtime_error("broken") : 0.0F;
    };
    EXPECT_THROW(play_games({}, settings, flat(failing), 1, 4, {}), std::runtime_error);
  }
}

TEST(Targets, TheValueChangesSignOnlyWithTheSideToMove) {
  const GameRecord game{std::vector<Point>(5), Result::BlackWins, std::vector<SearchRecord>(5), {}};
  EXPECT_THAT(value_targets(parse_rules("connect6"), game, 1), ElementsAre(1, -1, -1, 1, 1));
  EXPECT_THAT(value_targets({}, game, 1), ElementsAre(1, -1, 1, -1, 1));
}

TEST(Targets, TheResultIsBlendedBackwardsWithTheSearchesValues) {
  // After an opening of one stone: White's search said 0.5, then Black's said 0, and Black won.
  const GameRecord game{std::vector<Point>(3), Result::BlackWins, {{0.5F}, {0}}, {}};
  EXPECT_THAT(value_targets({}, game, 0.5F), ElementsAre(0, 0.5F));
}

TEST(Targets, AGameThatWasCutOffEndsInItsLastSearchsValue) {
  GameRecord game{std::vector<Point>(3), Result::Unfinished, {{0}, {0.5F}}, {}};
  EXPECT_THAT(value_targets({}, game, 1), ElementsAre(-0.5F, 0.5F));
  game.result = Result::Draw;
  EXPECT_THAT(value_targets({}, game, 1), ElementsAre(0, 0));
}

TEST(Targets, APolicyThatLearnsItsOwnTargetsKeepsAMoveThatIsNearlyAsGood) {
  std::vector<Edge> edges = {
      {.move = {}, .value = 0.02F, .visits = 20}, {.move = {}, .visits = 20}, {.move = {}}};
  std::vector<float> policy = {1, 1, 1};
  for (int generation = 0; generation < 100; ++generation) {
    for (std::size_t move = 0; move < edges.size(); ++move)
      edges[move].prior = std::pow(policy[move], 1 - kSelfPlayPuct.root_softness);
    policy = policy_target({}, edges, RootPolicy::Gumbel);
  }
  EXPECT_THAT(policy, ElementsAre(testing::Gt(0.6F), testing::Gt(0.2F), testing::Lt(1e-3F)));
}

TEST(Targets, PuctsPolicyIsTheVisitCountsWithoutProvenLosses) {
  const std::vector<Edge> edges = {{.move = {}, .visits = 6},
                                   {.move = {}, .visits = 2},
                                   {.move = {}, .proof = Proof::loss(2), .visits = 9}};
  EXPECT_THAT(policy_target({}, edges, RootPolicy::Dirichlet), ElementsAre(0.75F, 0.25F, 0));
}

TEST(GameFiles, DamageIsNoticed) {
  const std::string whole = encode_games({}, play_games({}, quick(2), flat(), 1, 1, {}).games);
  std::string flipped = whole;
  flipped[whole.size() / 2] ^= 4;
  EXPECT_THAT(error_of([&] { decode_games(flipped); }), HasSubstr("damaged"));
  EXPECT_THAT(error_of([&] { decode_games(whole.substr(0, whole.size() - 1)); }),
              HasSubstr("damaged"));
}

}  // namespace
}  // namespace tengen
