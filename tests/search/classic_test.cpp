#include "search/classic/alphabeta.h"
#include "search/classic/book.h"
#include "search/classic/perfect.h"
#include "search/classic/simple_players.h"
#include "search/classic/uct.h"
#include "support/files.h"
#include "tests/helpers/helpers.h"

namespace tengen {
namespace {

constexpr AlphaBetaSettings kSmallTable = {.table_bytes = kMebibyte};

int plain_minimax(ShapeBoard& board, int depth) {
  const Position& position = board.position();
  const Proof proof = position.is_over() ? Proof::of_result(position) : assess(position).proof;
  if (proof.is_draw()) return 0;
  if (proof.is_known())
    return static_cast<int>(proof.value()) *
           (AlphaBeta::kWinScore - position.stone_count() - proof.stones());
  if (depth == 0) return board.evaluate();
  std::vector<RankedTurn> turns;
  list_turns(board, assess(position), kMaxPoints, turns);
  const Color mover = position.to_move();
  int best = -AlphaBeta::kWinScore;
  for (const RankedTurn& ranked : turns) {
    const std::vector<Point> stones = ranked.turn.points();
    for (const Point stone : stones) board.play(stone);
    best = std::max(best, (position.to_move() == mover ? 1 : -1) * plain_minimax(board, depth - 1));
    for (std::size_t stone = 0; stone < stones.size(); ++stone) board.undo();
  }
  return best;
}

TEST(ShapeTables, AgreeWithDirectClassification) {
  for (const Rules& rules : varied_rules()) {
    const ShapeTables tables(rules);
    for_random_positions(rules, 2, [&](const Position& position) {
      for (const Point empty : position.board().empty_points()) {
        const Line line = Line::through(empty, position.move_count() % kDirections);
        for (const Color color : kColors) {
          const LineView view = position.board().view(line, color);
          ASSERT_EQ(tables.shape(view, line.bit_of(empty)), classify(view, line.bit_of(empty)));
        }
      }
    });
  }
}

TEST(ShapeBoard, TheIncrementalEvaluationEqualsAFreshOneAfterMovesAndUndos) {
  Random random(4);
  for (const Rules& rules : varied_rules()) {
    ShapeBoard board(rules);
    ShapeBoard fresh(rules);
    board.set(Position(rules));
    for (int step = 0; step < 600; ++step) {
      const Position& position = board.position();
      const bool back = position.is_over() || (position.move_count() > 0 && random.chance(0.4));
      back ? board.undo() : board.play(clustered_move(position, random));
      fresh.set(position);
      ASSERT_EQ(board.evaluate(), fresh.evaluate())
          << to_string(rules) << to_string(position.moves());
      for (const Point empty : position.board().empty_points())
        ASSERT_EQ(board.urgency(empty), fresh.urgency(empty));
    }
  }
}

TEST(AlphaBeta, WithoutPruningEachAlgorithmGivesMinimaxsValue) {
  for (const auto& test :
       {std::pair("mnk:5x4x4", 4), std::pair("gomoku:7", 3), std::pair("renju:7", 2),
        std::pair("caro:7", 2), std::pair("connect4", 4), std::pair("connect6:6", 1),
        std::pair("connect6:6x3", 2)}) {
    const Rules rules = parse_rules(test.first);
    ShapeBoard board(rules);
    std::vector<AlphaBeta> engines;
    for (const Algorithm algorithm :
         {Algorithm::Plain, Algorithm::PrincipalVariation, Algorithm::Mtdf}) {
      engines.emplace_back(rules, AlphaBetaSettings{algorithm, false, kMebibyte});
    }
    for_random_positions(rules, 2, [&](const Position& position) {
      board.set(position);
      const int expected = plain_minimax(board, test.second);
      for (AlphaBeta& engine : engines) {
        engine.decide(position, {.depth = test.second}, {});
        EXPECT_EQ(engine.score(), expected);
      }
    });
  }
}

TEST(AlphaBeta, SearchesEachPairOfStonesOnce) {
  ShapeBoard board(parse_rules("connect6"));
  board.set(after("connect6", "j10"));
  std::vector<RankedTurn> turns;
  list_turns(board, assess(board.position()), 20, turns);
  std::set<std::pair<Point, Point>> pairs;
  for (const RankedTurn& ranked : turns)
    pairs.insert(std::minmax(ranked.turn.first, ranked.turn.second));
  EXPECT_GT(pairs.size(), 50U);
  EXPECT_EQ(pairs.size(), turns.size());
}

TEST(ClassicPlayers, AlwaysHaveALegalTurnAndNeverMissAWinOrABlock) {
  std::stop_source stopped;
  stopped.request_stop();
  for (const Rules& rules : varied_rules()) {
    AlphaBeta alphabeta(rules, kSmallTable);
    GreedyPlayer greedy(rules);
    Uct uct(Uct::Rollouts::Patterns, kMebibyte);
    for_random_positions(rules, 2, [&](const Position& position) {
      for (const Decision& decision :
           {alphabeta.decide(position, {.nodes = 300}, {}),
            alphabeta.decide(position, {}, stopped.get_token()), greedy.decide(position, {}, {}),
            uct.decide(position, {.nodes = 5}, {})}) {
        Position next = position;
        for (const Point stone : decision.turn) {
          ASSERT_TRUE(next.legal_moves().contains(stone));
          next.play(stone);
        }
        ASSERT_TRUE(next.is_over() || next.to_move() != position.to_move());
        const Proof before = assess(position).proof;
        if (before >= Proof::win(position.stones_left())) {
          EXPECT_EQ(next.result(), win_for(position.to_move()));
        } else if (!before.is_loss() && !next.is_over()) {
          EXPECT_LT(assess(next).proof, Proof::win(next.stones_left()));
        }
      }
    });
  }
}

TEST(Uct, RandomRolloutsFindTheOnlyDrawingMove) {
  Uct uct(Uct::Rollouts::Random, kMebibyte);
  const Decision decision = uct.decide(after("tictactoe", "a1"), {.nodes = 20'000}, {});
  EXPECT_THAT(decision.turn, ElementsAre(point("b2")));
  EXPECT_EQ(decision.nodes, 20'000);
}

TEST(Perfect, KnowsTheChancesOfRandomPlay) {
  // Of all random games of tic-tac-toe the first player wins 737 in 1260, and loses 363.
  const Rules rules = parse_rules("tictactoe");
  std::array<float, 3> mean{};
  for (const Candidate& candidate :
       PerfectPlayer(rules, {}).decide(Position(rules), {}, {}).candidates) {
    EXPECT_TRUE(candidate.proof.is_draw());
    for (int outcome = 0; outcome < 3; ++outcome)
      mean[outcome] += candidate.random_chances.value_or(mean)[outcome] / 9;
  }
  EXPECT_NEAR(mean[0], 737.0 / 1260, 1e-5);
  EXPECT_NEAR(mean[2], 363.0 / 1260, 1e-5);
}

TEST(Perfect, StylesChooseAmongEquallyExactMoves) {
  const Rules rules = parse_rules("mnk:4x3x3");
  PerfectPlayer bold(rules, PerfectPlayer::Style::Bold);
  PerfectPlayer safe(rules, PerfectPlayer::Style::Safe);
  int differences = 0;
  for_random_positions(rules, 100, [&](const Position& position) {
    const Candidate daring = bold.decide(position, {}, {}).candidates.front();
    const Candidate careful = safe.decide(position, {}, {}).candidates.front();
    const auto one = daring.random_chances.value_or(std::array<float, 3>());
    const auto other = careful.random_chances.value_or(std::array<float, 3>());
    EXPECT_EQ(daring.proof, careful.proof);
    EXPECT_GE(one[0], other[0] - 0.02F);
    EXPECT_LE(other[2], one[2] + 0.02F);
    differences += one[0] > other[0] + 0.02F ? 1 : 0;
  });
  EXPECT_GT(differences, 0);
}

TEST(Perfect, VariesEqualMovesAndRefusesALargeBoard) {
  PerfectPlayer player(parse_rules("tictactoe"), {});
  PointSet replies;
  for (int game = 0; game < 40; ++game)
    replies.insert(player.decide(after("tictactoe", "b2"), {}, {}).turn.front());
  EXPECT_EQ(replies, points("a1 a3 c1 c3"));
  EXPECT_THAT(error_of([] { PerfectPlayer(Rules(), {}); }), HasSubstr("too large"));
}

TEST(Book, MatchesUnderSymmetryButNeverMissesAForcedBlock) {
  const Scratch scratch;
  const auto book = std::make_shared<Book>(
      scratch.write("book.txt", "b1c4\nb1k9\nb1k9\na1o1a2o3a3o5a4o7"), Rules());
  BookPlayer player(book, std::make_unique<GreedyPlayer>(Rules()));
  EXPECT_THAT(player.decide(after("gomoku", "b1"), {}, {}).turn, ElementsAre(point("k9")));
  EXPECT_THAT(player.decide(after("gomoku", "a14"), {}, {}).turn, ElementsAre(point("i5")));
  EXPECT_THAT(player.decide(after("gomoku", "a1o1a2o3a3o5a4"), {}, {}).turn,
              ElementsAre(point("a5")));
}

}  // namespace
}  // namespace tengen
