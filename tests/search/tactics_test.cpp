#include "search/classic/perfect.h"
#include "search/tactics/vct_solver.h"
#include "tests/helpers/helpers.h"

namespace tengen {
namespace {

Budget nodes(std::int64_t count) { return {{.nodes = count}, {}}; }

void expect_ends_in_a_row(Position position, const std::vector<Point>& line, Color winner) {
  for (const Point move : line) {
    ASSERT_FALSE(position.is_over());
    ASSERT_TRUE(position.legal_moves().contains(move)) << to_string(move);
    position.play(move);
  }
  EXPECT_EQ(position.result(), win_for(winner));
  EXPECT_FALSE(position.winning_row().empty());
}

TEST(Assess, BlocksAFourAndMeetsAnOpenThree) {
  EXPECT_EQ(assess(diagram("gomoku", Color::White, {"O X X X X . ."})).moves, points("f1"));
  const Assessment three = assess(diagram("gomoku", Color::White,
                                          {"O O O . . . . . .",  //
                                           ". . . . . . . . .",  //
                                           ". . X X X . . . ."}));
  EXPECT_EQ(three.moves, points("b1 f1 d3 e3"));
  EXPECT_TRUE(three.forced);
}

TEST(Assess, AFourThatWouldMakeAnOverlineThreatensNothingAtStandard) {
  const std::vector<std::string> rows = {"O X X X X . X ."};
  EXPECT_TRUE(assess(diagram("gomoku", Color::White, rows)).forced);
  EXPECT_FALSE(assess(diagram("standard", Color::White, rows)).forced);
}

TEST(Assess, AForbiddenBlockLosesButLeavesALegalMove) {
  const Assessment assessment = assess(after("renju", "h8g6f6g5f7g4h7g3g2a1"));
  EXPECT_EQ(assessment.proof, Proof::loss(2));
  EXPECT_FALSE(assessment.moves.empty());
  EXPECT_FALSE(assessment.moves.contains(point("g7")));
}

TEST(Assess, TwoStonesBlockTwoThreatsButNotThree) {
  std::vector<std::string> rows = {". . X X X X . . .", ". . . . . . . . .", ". . . . . . . . ."};
  EXPECT_EQ(assess(diagram("connect6", Color::White, rows)).moves, points("a3 b3 g3 h3"));
  rows[2] = "O X X X X . . . .";
  EXPECT_TRUE(assess(diagram("connect6", Color::White, rows)).proof.is_loss());
}

TEST(Assess, ItsProofsAndOmissionsAgreeWithPlainMinimax) {
  int proofs = 0;
  int omissions = 0;
  for (const char* const game : {"mnk:5x4x4", "standard:6", "renju:6", "connect6:7x6"}) {
    for_random_positions(parse_rules(game), 25, [&](const Position& visited) {
      Position position = visited;
      if (position.board().empty_points().size() > 20) return;
      const Assessment assessment = assess(position);
      const Color mover = position.to_move();
      if (assessment.proof.is_known()) {
        ++proofs;
        EXPECT_TRUE(
            wins_within(position, assessment.proof.winner(mover), assessment.proof.stones()));
      } else if (assessment.forced) {
        for (const Point move : position.legal_moves() - assessment.moves) {
          ++omissions;
          position.play(move);
          EXPECT_TRUE(wins_within(position, opposite(mover), 3)) << to_string(move);
          position.undo();
        }
      }
    });
  }
  EXPECT_GT(proofs, 100);
  EXPECT_GT(omissions, 500);
}

TEST(Solvers, NeverClaimAWinThatExactPlayDenies) {
  int wins = 0;
  for (const char* const game :
       {"tictactoe", "mnk:4x3x3", "mnk:4x4x3", "mnk:5x3x4", "standard:5x3"}) {
    const Rules rules = parse_rules(game);
    ExactSolver exact(rules);
    const Budget budget = nodes(3000);
    for_random_positions(rules, 30, [&](const Position& position) {
      if (position.stone_count() < 3) return;
      Proof truth = Proof::loss(0);
      for (const Point move : position.legal_moves())
        truth = std::max(truth, exact.after_move(position, move, budget).proof);
      for (const Color attacker : kColors) {
        const std::vector<Point> line = VctSolver(budget).find_win(position, attacker);
        if (line.empty()) continue;
        ++wins;
        EXPECT_TRUE(attacker == position.to_move() ? truth.is_win() : truth.is_loss());
        expect_ends_in_a_row(position, line, attacker);
      }
    });
  }
  EXPECT_GT(wins, 200);
}

TEST(Solvers, EveryWinOnALargeBoardReplaysToARow) {
  for (const char* const game : {"gomoku:11", "standard:11", "renju:11", "connect6:11"}) {
    int long_wins = 0;
    for_random_positions(parse_rules(game), 8, [&](const Position& position) {
      const std::vector<Point> line = VctSolver(nodes(4000)).find_win(position, position.to_move());
      if (!line.empty()) expect_ends_in_a_row(position, line, position.to_move());
      long_wins += line.size() > 4 ? 1 : 0;
    });
    EXPECT_GT(long_wins, 3) << game;
  }
}

TEST(VcfSolver, UsesAForbiddenPointAsWhitesWeapon) {
  // White's four on e4 can be blocked only on e5, where Black has two threes.
  const std::vector<std::string> rows = {". . . . . . X . .",  //
                                         ". . . . . X . . .",  //
                                         ". . X X . . . . .",  //
                                         ". . . . . . . . .",  //
                                         ". . . . O . . . .",  //
                                         ". . . . O . . . .",  //
                                         ". . . . O . . . ."};
  VcfSolver solver;
  EXPECT_EQ(solver.find(diagram("renju", Color::White, rows).board(), Color::White, {.nodes = 50}),
            Proof::win(3));
  EXPECT_THAT(solver.line(), ElementsAre(point("e4")));
  EXPECT_FALSE(
      solver.find(diagram("gomoku", Color::White, rows).board(), Color::White, {.nodes = 50})
          .is_known());
}

}  // namespace
}  // namespace tengen
