// The searches in Caro, Connect Four and users' games, against ones that only play moves.
#include "search/classic/perfect.h"
#include "search/classic/uct.h"
#include "search/mcts/net_player.h"
#include "search/prover/solver.h"
#include "support/text.h"
#include "tests/helpers/helpers.h"
#include "tests/helpers/own_games.h"

namespace tengen {
namespace {

// For Black. It has no table, so it cannot take one position for another.
int true_value(Position& position) {
  if (wins_within(position, Color::Black, kMaxPoints)) return 1;
  return wins_within(position, Color::White, kMaxPoints) ? -1 : 0;
}

// `assess` must know all that ends within three stones, and claim nothing else.
void expect_exact_assessment(Position position) {
  const Assessment assessment = assess(position);
  const Color mover = position.to_move();
  ASSERT_EQ(assessment.moves - position.legal_moves(), PointSet());
  ASSERT_EQ(assessment.proof == Proof::win(1), wins_within(position, mover, 1));
  ASSERT_EQ(assessment.proof == Proof::loss(2), wins_within(position, opposite(mover), 2));
  if (assessment.proof.is_known()) {
    ASSERT_TRUE(wins_within(position, assessment.proof.winner(mover), assessment.proof.stones()));
    return;
  }
  // A forced block that wins in three is left to the VCF search.
  if (assessment.moves.size() > 2) {
    ASSERT_FALSE(wins_within(position, mover, 3) && !assessment.forced);
  }
  for (const Point move : position.legal_moves()) {
    position.play(move);
    const bool is_kept = assessment.moves.contains(move);
    EXPECT_EQ(wins_within(position, opposite(mover), is_kept ? 1 : 3), !is_kept) << to_string(move);
    position.undo();
  }
}

// Whether `attacker` wins within so many stones with moves that each leave at most two answers.
bool wins_by_forcing(Position& position, Color attacker, int stones) {
  if (position.is_over() || stones == 0) return position.result() == win_for(attacker);
  if (position.to_move() == attacker && wins_within(position, attacker, 1)) return true;
  std::vector<Point> moves;
  for (const Point move : position.legal_moves()) {
    position.play(move);
    if (position.to_move() != attacker || !wins_within(position, attacker, 1))
      moves.push_back(move);
    position.undo();
  }
  const bool attacks = position.to_move() == attacker;
  if (!attacks && moves.size() > 2) return false;
  for (const Point move : moves) {
    position.play(move);
    const bool wins = wins_by_forcing(position, attacker, stones - 1);
    position.undo();
    if (wins == attacks) return attacks;
  }
  return !attacks;
}

TEST(BlockedEnds, AFourHasTwoAnswersAndOneStoneMayStopAnOpenFour) {
  EXPECT_EQ(assess(diagram("caro", Color::White, {"O X X X X . ."})).moves, points("f1 g1"));
  EXPECT_EQ(assess(diagram("caro", Color::White, {"X X X X . ."})).moves, points("e1"));
  EXPECT_EQ(assess(diagram("caro6", Color::White, {"O . X X X X . ."})).moves, points("g1"));
  EXPECT_EQ(assess(diagram("caro6", Color::White, {". . X X X X . ."})).proof, Proof::loss(2));
}

TEST(Falling, NeverPlaysUnderACompletionAndStacksItsOwn) {
  const std::vector<std::string> rows = {". X X X . . .",  //
                                         "O O X O . . O"};
  EXPECT_EQ(assess(diagram("connect4", Color::White, rows)).moves, points("a2"));
  EXPECT_EQ(assess(diagram("connect4", Color::White, {"O X X X . . .", "O O X O . . X"})).moves,
            points("a3 b3 c3 d3 f1 g2"));
}

TEST(Assess, IsExactInCaroAndConnectFour) {
  for (const auto& [game, games] : {std::pair("caro:8x4", 60),
                                    {"caro6:9x3", 80},
                                    {"caro6:7", 6},
                                    {"connect4", 300},
                                    {"connect4:5x9", 50}}) {
    int proofs = 0;
    for_random_positions(parse_rules(game), games, [&](const Position& position) {
      expect_exact_assessment(position);
      proofs += assess(position).proof.is_known() ? 1 : 0;
    });
    EXPECT_GT(proofs, 20) << game;
  }
}

TEST(VcfSolver, ItsWinsHoldAgainstBothBlocksAndWhereStonesFall) {
  for (const auto& [game, games] : {std::pair("caro:8", 40), {"caro6:8", 40}, {"connect4", 300}}) {
    int long_wins = 0;
    VcfSolver fours;
    for_random_positions(parse_rules(game), games, [&](const Position& visited) {
      const Proof proof = settle(visited, fours, 200).proof;
      if (!proof.is_win() || proof.stones() < 5 || proof.stones() > 7) return;
      if (visited.rules().ends_block && (proof.stones() > 5 && long_wins > 10)) return;
      ++long_wins;
      Position position = visited;
      EXPECT_TRUE(wins_by_forcing(position, position.to_move(), proof.stones()));
    });
    EXPECT_GT(long_wins, 10) << game;
  }
}

TEST(VcfSolver, AThreatInCaroStillWinsOnlyWhereItDoes) {
  for (const char* const game : {"caro:8", "caro6:8"}) {
    int refuted = 0;
    VcfSolver fours;
    for_random_positions(parse_rules(game), 40, [&](const Position& visited) {
      if (assess(visited).proof.is_known()) return;
      const Refutation refutation = refute_by_vcf(visited, visited.legal_moves(), fours, 100);
      if (refutation.proof.stones() != 6) return;
      for (const Point defence : refutation.moves) {
        ++refuted;
        Position position = visited;
        position.play(defence);
        EXPECT_TRUE(wins_by_forcing(position, position.to_move(), 5)) << to_string(defence);
      }
    });
    EXPECT_GT(refuted, 200) << game;
  }
}

TEST(Solver, ProvesThePublishedResultsOfConnectFourEndings) {
  if (test_data().empty()) GTEST_SKIP() << "TENGEN_TEST_DATA is not set";
  const Rules rules = parse_rules("connect4");
  Solver solver(rules, {}, 1, 1 << 20);
  VcfSolver fours;
  int solved = 0;
  for_each_line(
      contents(test_data() / "connect4/end-easy.tsv"), [&](int number, std::string_view line) {
        if (number == 1) return;
        const auto fields = split(line, "\t");
        const Position position = after("connect4", fields[0]);
        const Proof proof = solver.solve(position, Budget({}, {})).proof;
        EXPECT_EQ(proof.is_draw() ? "draw" : proof.is_win() ? "win" : "loss", fields[1]) << line;
        EXPECT_FALSE((settle(position, fours).moves & parse_choices(fields[2], position)).empty());
        solved += proof.is_known() ? 1 : 0;
      });
  EXPECT_EQ(solved, 500);
}

TEST(OwnGame, EverySearchAgreesWithMinimaxThroughExtraMoves) {
  const Rules rules = add_plugin(own_games::rooks());
  const EvaluatorFactory flat = [](const Rules&) { return std::make_unique<FlatEvaluator>(); };
  NetPlayer net(rules, flat, {.max_bytes = 8 << 20});
  PerfectPlayer perfect(rules, {});
  Uct uct(Uct::Rollouts::Patterns, 1 << 20);
  std::set<int> values;
  for_random_positions(rules, 40, [&](const Position& visited) {
    Position position = visited;
    if (position.move_count() < 2) return;
    const int for_black = true_value(position);
    values.insert(for_black);
    for (Player* const player : std::array<Player*, 2>{&net, &perfect}) {
      const Decision decision = player->decide(position, {.nodes = 100'000}, {});
      ASSERT_EQ(decision.turn.size(), 1U);
      position.play(decision.turn[0]);
      EXPECT_EQ(true_value(position), for_black);
      position.undo();
    }
    EXPECT_TRUE(position.can_play(uct.decide(position, {.nodes = 20}, {}).turn.at(0)));
  });
  EXPECT_EQ(values.size(), 3U);
}

TEST(OwnGame, TheSolverProvesWinsLossesAndDraws) {
  const Rules rules = add_plugin(own_games::rooks(4, 5));
  Solver solver(rules, {}, 1, 1 << 20);
  std::set<int> values;
  for_random_positions(rules, 60, [&](const Position& visited) {
    Position position = visited;
    if (position.move_count() < 9) return;
    const Proof proof = solver.solve(position, Budget({}, {})).proof;
    ASSERT_TRUE(proof.is_known());
    const int value = true_value(position) * (position.to_move() == Color::Black ? 1 : -1);
    EXPECT_EQ(proof.value(), value);
    values.insert(value);
  });
  EXPECT_EQ(values.size(), 3U);
}

}  // namespace
}  // namespace tengen
