#include "search/prover/falling_solver.h"

#include <map>

#include "search/prover/solver.h"
#include "support/text.h"
#include "tests/helpers/helpers.h"

namespace tengen {
namespace {

// Minimax over every move, with the length of the best play.
Proof plain_result(Position& position, std::map<std::uint64_t, Proof>& known) {
  if (position.is_over()) return Proof::of_result(position);
  if (const auto found = known.find(position.hash()); found != known.end()) return found->second;
  Proof best = Proof::loss(0);
  for (const Point move : position.legal_moves()) {
    position.play(move);
    best = std::max(best, plain_result(position, known).one_stone_earlier(false));
    position.undo();
  }
  return known[position.hash()] = best;
}

TEST(FallingSolver, AgreesWithMinimaxOnBoardsOfEveryShape) {
  std::map<float, int> results;
  for (const char* const game : {"connect4:5x4", "connect4:4x5", "connect4:6x5", "connect4:3x9",
                                 "connect4:8x3", "connect4"}) {
    const Rules rules = parse_rules(game);
    FallingSolver solver(rules, 2, 0);
    std::map<std::uint64_t, Proof> known;
    for_random_positions(rules, rules.area() > 27 ? 150 : 15, [&](Position position) {
      if (position.board().empty_points().size() > 11) return;
      const Proof proof = solver.prove(position, Budget({}, {}));
      ASSERT_TRUE(proof == plain_result(position, known)) << game << to_string(position.moves());
      ++results[proof.value()];
      if (proof.is_draw()) return;
      const Color winner = proof.winner(position.to_move());
      for (const Point move : solver.winning_line(position, winner)) play_checked(position, move);
      EXPECT_EQ(position.result(), win_for(winner));
    });
  }
  for (const float value : {-1.0F, 0.0F, 1.0F}) EXPECT_GT(results[value], 20) << value;
}

TEST(FallingSolver, ProvesADrawFromEightStonesAndKeepsToALimit) {
  const Position position = after("connect4", "44444423");
  Solver solver(position.rules(), {}, 1, 16 << 20);
  EXPECT_EQ(solver.solve(position, Budget({.nodes = 10}, {})).obstacle, Obstacle::Nodes);
  EXPECT_TRUE(solver.solve(position, Budget({.nodes = 40'000}, {})).proof.is_draw());
}

TEST(FallingSolver, LeavesABoardThatIsTooLargeToTheProver) {
  EXPECT_TRUE(FallingSolver::suits(parse_rules("connect4:8x7")));
  const Position position = after("connect4:9x7", "4455");
  EXPECT_FALSE(FallingSolver::suits(position.rules()));
  EXPECT_TRUE(
      Solver(position.rules(), {}, 1, 1 << 20).solve(position, Budget({}, {})).proof.is_win());
}

TEST(PublicData, TheFallingSolverGivesThePublishedResults) {
  if (test_data().empty()) GTEST_SKIP() << "TENGEN_TEST_DATA is not set";
  FallingSolver solver(parse_rules("connect4"), 1, 4 << 20);
  int checked = 0;
  for_each_line(contents(test_data() / "connect4/middle-medium.tsv"),
                [&](int number, std::string_view line) {
                  if (number % 20 != 2) return;
                  const std::vector<std::string_view> fields = split(line, "\t");
                  const Proof proof = solver.prove(after("connect4", fields[0]), Budget({}, {}));
                  EXPECT_EQ(proof.is_win() ? "win" : proof.is_loss() ? "loss" : "draw", fields[1]);
                  ++checked;
                });
  EXPECT_EQ(checked, 25);
}

}  // namespace
}  // namespace tengen
