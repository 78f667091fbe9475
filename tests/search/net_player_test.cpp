#include "search/mcts/net_player.h"

#include <set>

#include "game/symmetry.h"
#include "model/cpu/evaluators.h"
#include "model/shipped_nets.h"
#include "search/classic/perfect.h"
#include "search/mcts/time_management.h"
#include "tests/helpers/helpers.h"

namespace tengen {
namespace {

using testing::Contains;
using testing::Not;

NetPlayer shipped_player(const Rules& rules, SearchSettings settings = {}) {
  settings.max_bytes = std::min<std::size_t>(settings.max_bytes, 8 << 20);
  return {rules, cpu_evaluators(shipped_net(rules)), settings};
}

Decision focused(const Position& position, const Focus& focus, int nodes) {
  return shipped_player(position.rules()).decide(position, {.nodes = nodes, .focus = focus}, {});
}

std::int64_t all_visits(const Decision& decision) {
  std::int64_t visits = 0;
  for (const Candidate& candidate : decision.candidates) visits += candidate.visits;
  return visits;
}

TEST(NetPlayer, DoesAllItsNodesInLittleMemoryAndComesToTheSameView) {
  const Position position = after("gomoku", "h8i9j10g8h10");
  const auto decide = [&](std::size_t bytes, int threads) {
    return shipped_player(position.rules(), {.max_bytes = bytes, .threads = threads})
        .decide(position, {.nodes = 20'000}, {});
  };
  const Decision roomy = decide(8 << 20, 1);
  for (const int threads : {1, 2}) {
    const Decision cramped = decide(0, threads);
    EXPECT_GE(cramped.nodes, 20'000);
    EXPECT_EQ(cramped.stopped_by, Ending::Nodes);
    EXPECT_NEAR(cramped.value.value_or(9), roomy.value.value_or(0), 0.15);
    Position end = position;
    for (const Point move : cramped.candidates.front().line) play_checked(end, move);
  }
}

TEST(NetPlayer, ProvesRightlyWhileItRecycles) {
  const Rules rules = parse_rules("mnk:4x4x4");
  const EvaluatorFactory flat = [](const Rules&) { return std::make_unique<FlatEvaluator>(); };
  NetPlayer player(rules, flat, {.tactics = false, .max_bytes = 0});
  ExactSolver exact(rules);
  std::int64_t nodes = 0;
  for_random_positions(rules, 12, [&](const Position& position) {
    if (position.stone_count() != 8) return;
    const Decision decision = player.decide(position, {.nodes = 200'000}, {});
    nodes += decision.nodes;
    ASSERT_EQ(decision.stopped_by, Ending::Proof);
    EXPECT_EQ(decision.proof.value(),
              exact.after_move(position, decision.turn.front(), Budget({}, {})).proof.value());
  });
  // It has room for about 4,000.
  EXPECT_GT(nodes, 12'000);
}

TEST(NetPlayer, KeepsWhatItSearchedOnItsOwnTurnAndOnTheOpponents) {
  Position position = after("gomoku", "h8i9j10g8h10");
  NetPlayer player = shipped_player(position.rules());
  const std::vector<Point> line =
      player.decide(position, {.nodes = 3000}, {}).candidates.front().line;
  position.play(line[0]);
  position.play(line[1]);
  EXPECT_GT(all_visits(player.decide(position, {.nodes = 1}, {})), 300);

  // The evaluator stops it, so that the test need not wait for a clock.
  std::stop_source stop;
  int left = 2000;
  const auto count = [&](const Observation&) {
    if (--left == 0) stop.request_stop();
    return 0.0F;
  };
  NetPlayer ponderer(position.rules(),
                     [&](const Rules&) { return std::make_unique<FlatEvaluator>(count); },
                     {.max_bytes = 8 << 20});
  position = after("gomoku", "h8");
  ponderer.ponder(position, stop.get_token());
  position.play(point("o15"));
  EXPECT_GT(all_visits(ponderer.decide(position, {.nodes = 1}, {})), 3);
}

TEST(NetPlayer, ProvesVctsThatItsNetIsBlindTo) {
  const Rules rules = parse_rules("gomoku");
  const EvaluatorFactory blind = [](const Rules&) { return std::make_unique<FlatEvaluator>(); };
  NetPlayer without(
      rules, blind,
      {.proof_effort = 0, .root_proof_effort = 0, .reply_proof_effort = 0, .max_bytes = 2 << 20});
  NetPlayer with(rules, blind, {.root_proof_effort = kAnalysisProofEffort, .max_bytes = 2 << 20});
  int gained = 0;
  for_random_positions(rules, 8, [&](const Position& position) {
    if (position.move_count() > 24 || without.decide(position, {.nodes = 500}, {}).proof.is_known())
      return;
    const Decision decision = with.decide(position, {.nodes = 500}, {});
    if (!decision.proof.is_win()) return;
    ++gained;
    Position end = position;
    for (const Point move : decision.candidates.front().line) play_checked(end, move);
    EXPECT_EQ(end.result(), win_for(position.to_move()));
  });
  EXPECT_GE(gained, 3);
}

TEST(NetPlayer, AThreeThatIsNoSiteOfTheNetGetsAPriorThatTheSearchWillTry) {
  // Enough stones that the sites reach only two points from them.
  const Position position = after("gomoku", "c8c13d8h13m13m3h2c3");
  const auto prior_of = [&](std::string_view name) {
    const Decision decision = focused(position, {}, 1);
    return std::ranges::find(decision.policy, point(name), &std::pair<Point, float>::first)->second;
  };
  EXPECT_GT(prior_of("g8"), 100 * prior_of("k8"));
}

TEST(Focus, LeavesOutMovesEvenAWinAndForgetsThatItDid) {
  const Position position = after("gomoku", "a1h8a2h9a3h10a4h11");
  NetPlayer player = shipped_player(position.rules());
  const auto decide = [&](const Focus& focus) {
    return player.decide(position, {.nodes = 2000, .focus = focus}, {});
  };
  const Decision without = decide({.excluded = points("a5")});
  EXPECT_THAT(without.turn, Not(Contains(point("a5"))));
  EXPECT_TRUE(without.proof.is_loss());
  EXPECT_EQ(decide({.only = points("o1 o2")}).candidates.size(), 2U);
  EXPECT_EQ(decide({}).proof, Proof::win(1));
}

TEST(Focus, ALoneMoveIsSearchedInFull) {
  const Decision decision = focused(after("gomoku", "h8i9"), {.only = points("j8")}, 500);
  EXPECT_THAT(decision.turn, ElementsAre(point("j8")));
  EXPECT_EQ(decision.nodes, 500);
}

TEST(Focus, NeitherStoneOfATurnGoesOnAnExcludedPoint) {
  const Position position = after("connect6", "j10a1a2j11j12s1s2j13s18a18a19");
  ASSERT_TRUE(focused(position, {}, 100).proof.is_win());
  const Decision decision = focused(position, {.excluded = points("j9 j14")}, 300);
  EXPECT_THAT(decision.turn,
              testing::Each(testing::AllOf(testing::Ne(point("j9")), testing::Ne(point("j14")))));
  EXPECT_NE(decision.proof, Proof::win(2));
}

TEST(Focus, ALineContinuesThroughBothStonesOfATurn) {
  const Decision decision = focused(after("connect6", "j10"), {.excluded = points("j9")}, 1000);
  const std::vector<Point>& line = decision.candidates.front().line;
  ASSERT_GT(line.size(), 2U);
  EXPECT_THAT(std::span(line).first(2), Not(Contains(point("j9"))));
}

TEST(Focus, MultiPvSharesTheNodesEvenlyAndContinuesAfterOneLineWins) {
  for (const char* const moves : {"h8i9", "h8i9j10", "h8i9j10g8h10"}) {
    const Decision even = focused(after("gomoku", moves), {.lines = 3}, 1500);
    const auto [fewest, most] =
        std::ranges::minmax(std::span(even.candidates).first(3), {}, &Candidate::visits);
    EXPECT_GT(fewest.visits, std::max<std::int64_t>(150, most.visits * 9 / 10)) << moves;
    for (int rank = 0; rank < 4; ++rank) EXPECT_EQ(even.candidates[rank].multipv, (rank + 1) % 4);
  }
  const Decision won = focused(after("gomoku", "h8a1i8a3j8a5"), {.lines = 3}, 20'000);
  EXPECT_EQ(won.candidates[0].proof, Proof::win(3));
  EXPECT_TRUE(won.candidates[2].proof.is_win());
  EXPECT_EQ(won.stopped_by, Ending::Proof);
}

TEST(Focus, NoTwoLinesAreMirrorImagesUnlessTheyAreAskedFor) {
  for (const Position& position : {after("gomoku", "h8"), after("gomoku", "h8i9"),
                                   after("gomoku", "h8a1g8o1i8h1"), after("connect4", "44")}) {
    const Decision decision = focused(position, {.lines = 3}, 300);
    std::set<std::uint64_t> reached;
    for (const Candidate& candidate : decision.candidates) {
      Position next = position;
      next.play(candidate.move);
      EXPECT_TRUE(reached.insert(symmetric_hash(next)).second) << to_string(candidate.move);
    }
  }
  EXPECT_TRUE(focused(after("gomoku", "h8a1g8o1i8h1"), {.lines = 3}, 300).proof.is_win());
  EXPECT_EQ(
      focused(after("gomoku", "h8"), {.only = points("h7 h9"), .lines = 2}, 50).candidates.size(),
      2U);
}

TEST(TimeManagement, RivalsDeserveMoreTimeThanAClearMoveADecidedGameOrAnOpening) {
  const auto edges = [](float value, std::uint32_t rival_visits) {
    return std::array{Edge{.move = {}, .value = value, .visits = 1000},
                      Edge{.move = {}, .value = value - 0.01F, .visits = rival_visits}};
  };
  const auto share = [](const std::array<Edge, 2>& both, int turns = 30) {
    return time_factor(both, both[0], turns);
  };
  EXPECT_GT(share(edges(0, 900)), 1.5 * share(edges(0, 10)));
  EXPECT_GT(share(edges(0, 900)), 1.5 * share(edges(0.95F, 900)));
  EXPECT_GT(share(edges(0, 900)), 1.5 * share(edges(0, 900), 4));
  EXPECT_EQ(share(edges(0, 900), 100), share(edges(0, 900), 200));
  const std::array close = edges(0, 900);
  EXPECT_TRUE(can_be_overtaken(close, close[0], 70, 14));
  EXPECT_FALSE(can_be_overtaken(close, close[0], 60, 14));
}

}  // namespace
}  // namespace tengen
