#include "game/records/record_file.h"
#include "model/cpu/evaluators.h"
#include "model/shipped_nets.h"
#include "search/classic/perfect.h"
#include "search/prover/solver.h"
#include "search/tactics/settle.h"
#include "tests/helpers/helpers.h"
#include "tests/search/plain_prover.h"

namespace tengen {
namespace {

Budget no_clock() { return {{}, {}}; }

Budget so_many(std::int64_t nodes) { return {{.nodes = nodes}, {}}; }

Solution solve(const Position& position, const Budget& budget, int threads = 1) {
  const Rules& rules = position.rules();
  const bool guided = rules.area() > ExactSolver::kMostPoints;
  return Solver(rules, guided ? cpu_evaluators(shipped_net(rules)) : EvaluatorFactory(), threads,
                4 << 20)
      .solve(position, budget);
}

void expect_row_after(Position position, const std::vector<Point>& line, Color winner) {
  for (const Point move : line) {
    ASSERT_FALSE(position.is_over());
    ASSERT_TRUE(position.legal_moves().contains(move)) << to_string(move);
    position.play(move);
  }
  EXPECT_EQ(position.result(), win_for(winner));
}

bool is_confirmed(Prover& prover, Position position, Color attacker) {
  return PlainProver(attacker,
                     [&](const Position& reached) {
                       const ProofState finding =
                           prover.prove(reached, attacker, 100'000, no_clock());
                       return finding.wins() ? finding.move : Point();
                     })
      .confirms(position);
}

TEST(ProofTable, KeepsAWinAndWhatTookTheMostWork) {
  ProofTable table(1);
  table.store(1, ProofState::win(7, point("h8")), 1000);
  table.store(1, ProofState::failure(), 5000);
  table.store(1, ProofState::win(9, point("a1")), 0);
  for (std::uint64_t key = 2; key < 20; ++key) table.store(key, {2.5F}, 1);
  const ProofState kept = table.find(1).value_or(ProofState());
  EXPECT_EQ(std::tuple(kept.wins(), kept.stones, kept.move), std::tuple(true, 7, point("h8")));
  EXPECT_EQ(table.find(19).value_or(ProofState()).proof_number, 2.5F);
  EXPECT_FALSE(table.find(20));
}

TEST(PlainProver, RejectsAnAttackThatOneDefenceStops) {
  // Two threes win, and one does not.
  Position two = after("gomoku:9", "c5a1d5a9e3i1e4i9");
  Position one = after("gomoku:9", "c5a1d5a9");
  const auto hint = [](const Position& position) {
    return position.board().is_empty(point("e5")) ? point("e5") : assess(position).moves.first();
  };
  EXPECT_TRUE(PlainProver(Color::Black, hint).confirms(two));
  EXPECT_FALSE(PlainProver(Color::Black, hint).confirms(one));
}

TEST(Prover, FindsJustTheWinsThatExactPlayHas) {
  int wins = 0;
  int missed = 0;
  for (const char* const game :
       {"tictactoe", "mnk:4x3x3", "mnk:4x4x3", "mnk:5x3x4", "standard:5x3"}) {
    const Rules rules = parse_rules(game);
    ExactSolver exact(rules);
    ProofTable table(1 << 16);
    FlatEvaluator guide;
    Prover prover(table, 0, &guide);
    for_random_positions(rules, 20, [&](const Position& position) {
      if (position.stone_count() < 3) return;
      Proof truth = Proof::loss(0);
      for (const Point move : position.legal_moves())
        truth = std::max(truth, exact.after_move(position, move, no_clock()).proof);
      for (const Color attacker : kColors) {
        const bool can_win = attacker == position.to_move() ? truth.is_win() : truth.is_loss();
        const ProofState finding = prover.prove(position, attacker, 200, no_clock());
        missed += can_win && !finding.wins() ? 1 : 0;
        if (!finding.wins()) continue;
        ++wins;
        EXPECT_TRUE(can_win);
        EXPECT_GE(finding.stones, truth.stones());
      }
    });
  }
  EXPECT_GT(wins, 200);
  EXPECT_LT(missed, wins / 20);
}

TEST(Prover, APlainProverConfirmsItsWinsUnderEveryRule) {
  for (const auto& [game, games] : {std::pair("gomoku:8", 12),
                                    {"standard:8", 12},
                                    {"renju:8", 20},
                                    {"caro:8", 30},
                                    {"caro6:8", 30},
                                    {"mnk:6x5x4", 12},
                                    {"connect6:7", 30}}) {
    int searched = 0;
    ProofTable table(1 << 20);
    Prover prover(table, 1 << 20, nullptr);
    VcfSolver fours;
    for_random_positions(parse_rules(game), games, [&](const Position& position) {
      const Color attacker = position.to_move();
      if (searched == 6 || settle(position, fours).proof.is_known()) return;
      if (!prover.prove(position, attacker, 100, no_clock()).wins()) return;
      ++searched;
      expect_row_after(position, prover.winning_line(position, attacker, 100'000, no_clock()),
                       attacker);
      EXPECT_TRUE(is_confirmed(prover, position, attacker))
          << game << ' ' << to_string(position.moves());
    });
    EXPECT_GE(searched, 2) << game;
  }
}

TEST(VcfSolver, AThreatStillWinsOnlyWherePlayingItOutDoes) {
  int refuted = 0;
  int spared = 0;
  for (const char* const game : {"gomoku:9", "standard:9", "renju:9"}) {
    VcfSolver fours;
    for_random_positions(parse_rules(game), 25, [&](const Position& position) {
      if (assess(position).proof.is_known()) return;
      const Refutation refutation = refute_by_vcf(position, position.legal_moves(), fours, 100);
      if (refutation.moves.empty()) return;
      spared += (position.legal_moves() - refutation.moves).size();
      const std::vector<Point> line(fours.line().begin(), fours.line().end());
      for (const Point defence : refutation.moves) {
        ++refuted;
        Position game_on = position;
        game_on.play(defence);
        // Each four leaves one move that does not lose at once.
        for (std::size_t index = 0; index < line.size() && !assess(game_on).proof.is_known();
             ++index) {
          if (index % 2 == 1) {
            ASSERT_EQ(assess(game_on).moves.size(), 1);
          }
          ASSERT_TRUE(assess(game_on).moves.contains(line[index]));
          game_on.play(line[index]);
        }
        ASSERT_TRUE(assess(game_on).proof.is_known());
        play_out_assessed(game_on);
        EXPECT_EQ(game_on.result(), win_for(opposite(position.to_move())));
      }
    });
  }
  EXPECT_GT(refuted, 3000);
  EXPECT_GT(spared, 300);
}

TEST(Solve, ADoubleThreeWinsExceptForBlackAtRenju) {
  const std::vector<std::string> rows = {". . . . X . . .",  //
                                         ". . . . X . . .",  //
                                         ". . X X . . . .",  //
                                         ". . . . . . . .",  //
                                         ". . . . . . . .",  //
                                         ". . . . . . . ."};
  const Solution free = solve(diagram("gomoku", Color::Black, rows), so_many(5000));
  EXPECT_EQ(free.proof, Proof::win(5));
  EXPECT_EQ(free.line.front(), point("e4"));
  const std::vector<Point> renju = solve(diagram("renju", Color::Black, rows), so_many(5000)).line;
  EXPECT_TRUE(renju.empty() || renju.front() != point("e4"));
}

TEST(Solve, ProvesALossThatAQuietMoveHasMadeOnOneThreadOrSeveral) {
  // Black has no three, and more twos than one stone can spoil.
  const Position position = after("gomoku", "h8a1i8o1h9a15i9");
  for (const int threads : {1, 3}) {
    const Solution solution = solve(position, so_many(200'000), threads);
    ASSERT_TRUE(solution.proof.is_loss());
    expect_row_after(position, solution.line, Color::Black);
  }
}

TEST(Solve, SmallBoardsGetTheirKnownValues) {
  EXPECT_TRUE(solve(Position(parse_rules("mnk:3x3x3")), no_clock()).proof.is_draw());
  EXPECT_TRUE(solve(Position(parse_rules("mnk:4x3x3")), no_clock()).proof.is_win());
  EXPECT_TRUE(solve(Position(parse_rules("mnk:4x4x4")), no_clock()).proof.is_draw());
  EXPECT_TRUE(solve(after("tictactoe", "b2b1a1"), no_clock()).proof.is_loss());
}

TEST(Solve, AnUnknownResultSaysWhy) {
  const Budget no_time({.milliseconds = 0}, {});
  for (const auto& [solution, obstacle] :
       {std::pair(solve(Position(parse_rules("mnk:4x4x4")), no_time), Obstacle::Time),
        std::pair(solve(after("gomoku", "h8i9"), no_time), Obstacle::Time),
        std::pair(solve(after("gomoku", "h8i9"), so_many(100)), Obstacle::Nodes),
        std::pair(solve(after("connect6", "j10"), no_clock()), Obstacle::NoAttack)}) {
    EXPECT_FALSE(solution.proof.is_known());
    EXPECT_EQ(solution.obstacle, obstacle);
  }
}

TEST(Prover, AFailedVctSearchLeavesTheQuietWinsToBeFound) {
  const Position position = after("gomoku", "h8a1i8o1h9a15i9");
  const auto guide = cpu_evaluators(shipped_net(position.rules()))(position.rules());
  ProofTable table(4 << 20);
  Prover prover(table, 1 << 20, guide.get());
  const auto prove = [&](Attacks kind) {
    return prover.prove(position, Color::Black, 200'000, no_clock(), kind);
  };
  EXPECT_TRUE(prove(Attacks::Vct).fails());
  EXPECT_TRUE(prove(Attacks::All).wins());
  EXPECT_TRUE(prove(Attacks::Vct).wins());
}

TEST(Prover, SearchesAsANewOneDoesOnceItIsCleared) {
  const auto search = [](ProofTable& table, Prover& prover, const Position& position) {
    table.clear();
    prover.clear();
    const std::int64_t before = prover.nodes();
    const ProofState state = prover.prove(position, position.to_move(), 10, no_clock());
    return std::pair(state.proof_number, prover.nodes() - before);
  };
  ProofTable table(1 << 16);
  Prover used(table, 1 << 16, nullptr);
  for (const Position& position : forced_wins()) {
    Prover fresh(table, 1 << 16, nullptr);
    ASSERT_EQ(search(table, used, position), search(table, fresh, position));
  }
}

TEST(PublicData, ALongAndNarrowRenjuWinIsSoonProven) {
  if (test_data().empty()) GTEST_SKIP() << "TENGEN_TEST_DATA is not set";
  read_records(test_data() / "faults/renju-white-wins.sgf", {}, [](const Record& record) {
    const Solution solution = solve(record.position, so_many(150'000));
    ASSERT_TRUE(solution.proof.is_win());
    EXPECT_EQ(solution.line.front(), point("k11"));
    expect_row_after(record.position, solution.line, Color::White);
  });
}

TEST(PublicData, EveryRenjuPuzzleIsWonByAVcf) {
  if (test_data().empty()) GTEST_SKIP() << "TENGEN_TEST_DATA is not set";
  int puzzles = 0;
  Solver solver(parse_rules("renju"), {}, 1, 1 << 20);
  read_records(
      test_data() / "renju_vcf_black.txt", GameChoice::parse("renju"), [&](const Record& record) {
        SCOPED_TRACE(++puzzles);
        VcfSolver fours;
        ASSERT_TRUE(assess(record.position).proof.is_win() ||
                    fours.find_shortest(record.position.board(), Color::Black, 200'000).is_win());
        expect_row_after(record.position, solver.solve(record.position, so_many(100'000)).line,
                         Color::Black);
      });
  EXPECT_EQ(puzzles, 701);
}

TEST(PublicData, APlainProverConfirmsTheWinsOfRenjuPuzzles) {
  if (test_data().empty()) GTEST_SKIP() << "TENGEN_TEST_DATA is not set";
  const Rules rules = parse_rules("renju");
  const std::unique_ptr<Evaluator> guide = cpu_evaluators(shipped_net(rules))(rules);
  int number = 0;
  int proven = 0;
  read_records(test_data() / "renju_vct.txt", GameChoice::parse("renju"),
               [&](const Record& record) {
                 if (++number % 40 != 0) return;
                 ProofTable table(4 << 20);
                 Prover prover(table, 1 << 20, guide.get());
                 const Color attacker = record.position.to_move();
                 if (!prover.prove(record.position, attacker, 3000, no_clock()).wins()) return;
                 ++proven;
                 EXPECT_TRUE(is_confirmed(prover, record.position, attacker)) << number;
               });
  EXPECT_GE(proven, 8);
}

}  // namespace
}  // namespace tengen
