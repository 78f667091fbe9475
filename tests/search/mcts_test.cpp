#include <numeric>

#include "search/classic/perfect.h"
#include "search/mcts/net_player.h"
#include "support/parallel.h"
#include "tests/helpers/helpers.h"

namespace tengen {
namespace {

void run(Search& search, const Position& position, int simulations,
         Evaluator&& evaluator = FlatEvaluator()) {
  search.start(position, simulations);
  Leaf leaf;
  Evaluation evaluation;
  while (!search.finished()) {
    if (search.simulate(leaf) != Search::Step::NeedsNet) continue;
    evaluator.evaluate({&leaf, 1}, {&evaluation, 1});
    search.supply(evaluation);
  }
}

EvaluatorFactory flat(bool batches) {
  return [batches](const Rules&) { return std::make_unique<FlatEvaluator>(nullptr, batches); };
}

Decision decide(const Position& position, int simulations, bool tactics = true,
                bool batches = false, int threads = 1) {
  return NetPlayer(position.rules(), flat(batches),
                   {.tactics = tactics, .max_bytes = 2 << 20, .threads = threads})
      .decide(position, {.nodes = simulations}, {});
}

TEST(Search, ProvesTicTacToePositionsRightWithOrWithoutTacticsBatchesAndThreads) {
  const Rules rules = parse_rules("tictactoe");
  ExactSolver exact(rules);
  for_random_positions(rules, 15, [&](const Position& position) {
    const auto truth = [&](Point move) {
      return exact.after_move(position, move, Budget({}, {})).proof.value();
    };
    float best = -1;
    for (const Point move : position.legal_moves()) best = std::max(best, truth(move));
    for (int variant = 0; variant < 8; ++variant) {
      const Decision decision =
          decide(position, 200'000, variant % 2 == 0, variant % 4 >= 2, variant < 4 ? 1 : 3);
      EXPECT_EQ(truth(decision.turn.front()), best);
      if (decision.candidates.size() > 1) {
        EXPECT_TRUE(decision.proof.is_known());
        EXPECT_EQ(decision.proof.value(), best);
      }
    }
  });
}

TEST(Search, TakesTheShortestWin) {
  const Position position = diagram("gomoku:7", Color::Black,
                                    {". X X X . . .",  //
                                     ". . . . . . .",  //
                                     "O X X X X . ."});
  for (const bool tactics : {true, false})
    EXPECT_THAT(decide(position, 5000, tactics).turn, ElementsAre(point("f1")));
}

TEST(Search, PrefersADoubleThreeToALongerRunOfFours) {
  const Position position = diagram("gomoku", Color::Black,
                                    {". . . . X . . . . . . . . . .",  //
                                     ". . . . X . . . . . . . . . .",  //
                                     ". . X X . . . . . . . . . . .",  //
                                     ". . . . . . . . . . . . . . .",  //
                                     ". . . . . . . . . . . . . . .",  //
                                     ". . . . . . . . . . . . . . .",  //
                                     ". . . . . . . . . . X . . . X",  //
                                     ". . . . . . . . . . X . . . X",  //
                                     ". . . . . . . . . O X X X . ."});
  EXPECT_EQ(decide(position, 2000).proof, Proof::win(5));
}

TEST(Search, ThePrincipalVariationOfAVcfRunsToTheRow) {
  Position position = after("gomoku", "h8i9j8i8i7g9h9h10j7k6h7g7j6j5g8f7");
  const Decision decision = decide(position, 500);
  for (const Point move : decision.candidates.front().line) position.play(move);
  EXPECT_EQ(position.move_count(), 16 + 5);
  EXPECT_EQ(position.result(), Result::BlackWins);
}

TEST(Search, PutsUpTheLongestDefenceWhenLost) {
  // Blocking on c3 loses too, but two stones later than anything else.
  for (const bool tactics : {true, false}) {
    EXPECT_THAT(decide(after("tictactoe", "b2b1a1"), 5000, tactics).turn, ElementsAre(point("c3")));
  }
  const Decision open_four = decide(diagram("gomoku", Color::White, {". X X X X ."}), 100);
  EXPECT_TRUE(points("a1 f1").contains(open_four.turn.front()));
  EXPECT_EQ(open_four.proof, Proof::loss(2));
}

TEST(Search, AnswersAtOnceWhenItsOnlyBlockIsForbidden) {
  const Position position = after("renju", "h8g6f6g5f7g4h7g3g2a1");
  const Decision decision = decide(position, 1'000'000);
  EXPECT_TRUE(position.legal_moves().contains(decision.turn.front()));
  EXPECT_TRUE(decision.proof.is_loss());
  EXPECT_LT(decision.nodes, 300);
}

TEST(Search, KeepsTheValuesSignWithinATwoStoneTurn) {
  // Whoever holds a1 is winning. If the sign flipped on every stone, White would avoid it.
  const auto value = [](const Observation& seen) {
    return 0.9F * static_cast<float>(static_cast<int>(seen.own.contains({0, 0})) -
                                     static_cast<int>(seen.opponent.contains({0, 0})));
  };
  const Position position = after("connect6:6x3", "d2");
  for (const RootPolicy root : {RootPolicy::Strongest, RootPolicy::Gumbel}) {
    Search search(position.rules(), {.root = root, .gumbel_candidates = 17});
    run(search, position, 200, FlatEvaluator(value));
    const auto edges = search.root_edges();
    EXPECT_NEAR(std::ranges::find(edges, point("a1"), &Edge::move)->value, 0.9, 1e-4);
  }
}

TEST(Search, AsksAboutAPositionOnceWhateverTheOrderOfMoves) {
  std::multiset<std::string> asked;
  const auto note = [&](const Observation& seen) {
    asked.insert(testing::PrintToString(seen.own) + "/" + testing::PrintToString(seen.opponent));
    return 0.0F;
  };
  // Fewer moves than a first expansion holds, so no node is asked about again to widen it.
  const Position position = after("connect6:6x3", "a1b1c1d1e1");
  Search search(position.rules(), {});
  run(search, position, 500, FlatEvaluator(note));
  EXPECT_GT(asked.size(), 150U);
  EXPECT_EQ(std::set(asked.begin(), asked.end()).size(), asked.size());
}

TEST(Search, OnlyInSelfPlayTheRootLeavesOutMovesThatLoseToAVcf) {
  // Black threatens e8, which makes a four and an open three.
  const Position position = after("gomoku", "b8a8c8o1d8o15e6o13e7");
  for (const RootPolicy root : {RootPolicy::Strongest, RootPolicy::Gumbel}) {
    Search search(position.rules(), {.root = root});
    run(search, position, 1, FlatEvaluator());
    const auto has = [&](const char* move) {
      return std::ranges::count(search.root_edges(), point(move), &Edge::move) > 0;
    };
    EXPECT_TRUE(has("e8"));
    EXPECT_EQ(has("j1"), root == RootPolicy::Strongest);
  }
}

TEST(Search, VirtualLossSteersOtherSimulationsElsewhere) {
  Search search({}, {});
  search.start(after("gomoku", "h8"), 100);
  std::array<Leaf, 8> leaves;
  ASSERT_EQ(search.simulate(leaves[0]), Search::Step::NeedsNet);
  EXPECT_EQ(search.simulate(leaves[0]), Search::Step::Blocked);
  search.supply({});
  PointSet stones;
  for (Leaf& leaf : leaves) {
    ASSERT_EQ(search.simulate(leaf), Search::Step::NeedsNet);
    stones = stones | leaf.observation.opponent;
  }
  EXPECT_EQ(stones.size(), 8);
  for (std::size_t leaf = 0; leaf < leaves.size(); ++leaf) search.supply({});
  for (const Edge& edge : search.root_edges()) EXPECT_EQ(edge.virtual_losses, 0U);
  EXPECT_EQ(search.root().visits, 9U);
}

TEST(Search, RecyclesNodesWhenItsMemoryIsFull) {
  Search search({}, {.max_bytes = 1 << 20});
  for (int move = 1; move <= 2; ++move) {
    run(search, after("gomoku", "h8"), 20'000);
    EXPECT_EQ(search.root().visits, move * 19'999U + 1);
  }
}

TEST(Search, AStopRequestStillGetsAWholeTurn) {
  std::stop_source stop;
  stop.request_stop();
  const Position position = after("connect6", "j10");
  NetPlayer player(position.rules(), flat(true), {});
  const std::vector<Point> turn = player.decide(position, {}, stop.get_token()).turn;
  ASSERT_EQ(turn.size(), 2U);
  EXPECT_NE(turn[0], turn[1]);
}

TEST(Search, ThreadsLoseNoSimulationAndLeaveNoneOut) {
  constexpr int kThreads = 4;
  Search search({}, {.max_bytes = 64 << 20, .threads = kThreads});
  search.start(after("gomoku", "h8i9"), 20'000);
  const auto simulate = [&](int thread) {
    Leaf leaf;
    if (search.simulate(leaf, thread) == Search::Step::NeedsNet)
      search.supply({0, leaf.moves}, thread);
  };
  simulate(0);
  run_workers(kThreads, {}, [&](int thread, const std::stop_token&) {
    while (!search.finished()) simulate(thread);
  });
  EXPECT_GE(search.simulations(), 20'000);
  EXPECT_EQ(search.root().visits, search.simulations());
  for (const Edge& edge : search.root_edges()) EXPECT_EQ(edge.virtual_losses, 0U);
}

TEST(Search, FindsAMoveThatTheNetDoesNotRateWhenAllOthersLose) {
  struct Blind : FlatEvaluator {
    void evaluate(std::span<const Leaf> leaves, std::span<Evaluation> evaluations) override {
      const bool is_root =
          leaves[0].observation.opponent.size() + leaves[0].observation.own.size() == 1;
      evaluations[0] = {0, is_root ? leaves[0].moves - points("b2") : leaves[0].moves};
    }
  };
  // After a corner only the centre holds the draw.
  Search search(parse_rules("tictactoe"), {.tactics = false});
  run(search, after("tictactoe", "a1"), 100'000, Blind());
  EXPECT_EQ(search.best_edge().move, point("b2"));
  EXPECT_EQ(search.root().proof, Proof::draw());
}

TEST(Search, ReportsItsProgressWithoutChangingItsResult) {
  const Position position = after("connect6", "j10");
  NetPlayer player(position.rules(), flat(false), {.max_bytes = 8 << 20});
  std::vector<Decision> reports;
  player.on_progress = [&](const Decision& so_far) { reports.push_back(so_far); };
  const Decision decision = player.decide(position, {.nodes = 400}, {});
  EXPECT_EQ(decision.turn, decide(position, 400).turn);
  ASSERT_FALSE(reports.empty());
  EXPECT_THAT(reports.back().turn, ElementsAre(decision.turn.front()));
  EXPECT_EQ(reports.back().policy.size(), 360U);
}

TEST(Puct, DirichletNoiseChangesThePriorsButNotTheirSum) {
  std::vector<Edge> edges(20, {.move = {}, .prior = 0.05F});
  Random random(1);
  add_dirichlet_noise(edges, 0.25F, 10, random);
  EXPECT_NEAR(std::accumulate(edges.begin(), edges.end(), 0.0,
                              [](double sum, const Edge& edge) { return sum + edge.prior; }),
              1, 1e-5);
  EXPECT_GE(std::ranges::min(edges, {}, &Edge::prior).prior, 0.0375F - 1e-6F);
  EXPECT_GT(std::ranges::max(edges, {}, &Edge::prior).prior, 0.06F);
}

TEST(Gumbel, HalvingGivesTheBestMovesTheMostSimulations) {
  std::vector<Edge> edges(16, {.move = {}, .prior = 1.0F / 16});
  Random random(1);
  GumbelRoot root;
  root.start(edges, 16, 64, random);
  for (int simulation = 0; simulation < 64; ++simulation) {
    const int index = root.next(edges);
    ++edges[index].visits;
    edges[index].value = index == 5 ? 0.9F : -0.9F;
  }
  std::vector<std::uint32_t> visits;
  std::ranges::transform(edges, std::back_inserter(visits), &Edge::visits);
  EXPECT_THAT(visits, UnorderedElementsAre(1, 1, 1, 1, 1, 1, 1, 1, 3, 3, 3, 3, 7, 7, 15, 15));
  EXPECT_EQ(root.winner(edges), 5);
  EXPECT_GT(improved_policy({}, edges)[5], 0.99F);
}

}  // namespace
}  // namespace tengen
