// The searches in games that flip, move pieces, pass and repeat positions.
#include "game/mechanics.h"
#include "game/records/record_file.h"
#include "search/classic/uct.h"
#include "search/mcts/net_player.h"
#include "search/prover/solver.h"
#include "support/files.h"
#include "tests/helpers/helpers.h"
#include "tests/helpers/own_games.h"

namespace tengen {
namespace {

std::unique_ptr<Evaluator> flat_net(const Rules& /*rules*/) {
  return std::make_unique<FlatEvaluator>();
}

// The side to move's final lead.
int plain_score(Position& position) {
  if (position.is_over()) {
    const auto lead = static_cast<int>(position.rules().mechanics->lead(position).value_or(0));
    return position.to_move() == Color::Black ? lead : -lead;
  }
  int best = -kMaxPoints;
  for (const Point move : position.legal_moves()) {
    position.play(move);
    best = std::max(best, -plain_score(position));
    position.undo();
  }
  return best;
}

TEST(ScoreSolver, AgreesWithPlainMinimaxAndGivesALineWithThatScore) {
  const Rules rules = parse_rules("othello:6");
  Solver solver(rules, {}, 1, kMebibyte);
  for_random_positions(rules, 12, [&](Position position) {
    if (position.board().empty_points().size() != 8) return;
    const Solution solution = solver.solve(position, Budget({}, {}));
    const int score = plain_score(position);
    ASSERT_EQ(solution.score, score);
    EXPECT_EQ(solution.proof.value(), std::clamp(score, -1, 1));
    const Color mover = position.to_move();
    const Solution win = solver.prove_win(position, mover, Budget({}, {}));
    EXPECT_EQ(win.proof.is_win(), score > 0);
    for (const Point move : solution.line) play_checked(position, move);
    ASSERT_TRUE(position.is_over());
    EXPECT_EQ(plain_score(position), position.to_move() == mover ? score : -score);
  });
  EXPECT_EQ(solver.solve(Position(rules), Budget({.nodes = 100}, {})).obstacle, Obstacle::Nodes);
}

TEST(ScoreSolver, ANetPlayerThatHasProvenTheResultPlaysForTheBestMargin) {
  const Rules rules = parse_rules("othello:6");
  NetPlayer player(rules, flat_net, {.max_bytes = 8 * kMebibyte});
  int decided = 0;
  for_random_positions(rules, 20, [&](Position position) {
    if (position.board().empty_points().size() != 7) return;
    const Decision decision = player.decide(position, {.nodes = 20'000}, {});
    EXPECT_EQ(decision.candidates.front().move, decision.turn.front());
    const int score = plain_score(position);
    position.play(decision.turn.front());
    EXPECT_EQ(-plain_score(position), score);
    decided += decision.proof.is_decisive() ? 1 : 0;
  });
  EXPECT_GT(decided, 10);
}

TEST(PublicData, OthelloEndgamesHaveTheirPublishedScoresAndMoves) {
  if (test_data().empty()) GTEST_SKIP();
  Solver solver(parse_rules("othello"), {}, 1, 16 * kMebibyte);
  int solved = 0;
  read_records(test_data() / "othello/fforum-1-19.obf", {}, [&](const Record& test) {
    const Solution solution = solver.solve(test.position, Budget({}, {}));
    EXPECT_EQ(std::to_string(solution.score.value_or(99)), test.root().value(kExactScore));
    EXPECT_TRUE(test.right_moves.contains(solution.line.front()));
    ++solved;
  });
  EXPECT_EQ(solved, 19);
}

// Whether the proof, whose length is an upper bound, holds by plain minimax.
bool holds_by_minimax(Position position, Proof proof) {
  return wins_within(position, proof.winner(position.to_move()), proof.stones());
}

TEST(Repetitions, NoProofDependsOnAnotherPast) {
  using game_v2::Repetition;
  int proofs = 0;
  for (const Rules& rules :
       {add_plugin(own_games::kings(Repetition::ThirdDraws)),
        add_plugin(own_games::kings(Repetition::Forbidden)),
        add_plugin(own_games::kings(Repetition::Allowed)), parse_rules("go:3")}) {
    // Both keep their tables from position to position, and from game to game.
    NetPlayer player(rules, flat_net, {.max_bytes = 8 * kMebibyte});
    Solver solver(rules, {}, 1, kMebibyte);
    for_random_positions(rules, 4, [&](const Position& position) {
      if (position.move_count() > 40) return;
      const Decision decision = player.decide(position, {.nodes = 300}, {});
      ASSERT_TRUE(position.can_play(decision.turn.front()));
      const Solution win =
          solver.prove_win(position, position.to_move(), Budget({.nodes = 100}, {}));
      for (const Proof proof : {decision.proof, win.proof}) {
        if (!proof.is_decisive() || proof.stones() > 6) continue;
        ASSERT_TRUE(holds_by_minimax(position, proof)) << move_names(position.moves(), rules);
        ++proofs;
      }
    });
  }
  EXPECT_GT(proofs, 20);
}

TEST(Repetitions, ASearchSeesADrawOnlyInThePastThatHasIt) {
  const Rules rules = add_plugin(own_games::kings());
  NetPlayer player(rules, flat_net, {.max_bytes = 8 * kMebibyte});
  const auto proof_of_going_back = [&](std::string_view moves) {
    const Position position = parse_position(moves, rules);
    const Focus focus{.only = parse_choices("d2d1", position)};
    return player.decide(position, {.nodes = 50, .focus = focus}, {}).proof;
  };
  EXPECT_TRUE(proof_of_going_back("a1a2 d1d2 a2a1 d2d1 a1a2 d1d2 a2a1").is_draw());
  EXPECT_FALSE(proof_of_going_back("a1a2 d1d2 a2a3 d2d3 a3a2 d3d2 a2a1").is_known());
}

TEST(Passes, AWinnerPassesToEndTheGameAndALoserAcceptsThat) {
  const Rules rules = parse_rules("go:5");
  NetPlayer player(rules, flat_net, {.max_bytes = kMebibyte});
  EXPECT_THAT(player.decide(after("go:5", "c3 pass"), {.nodes = 100}, {}).turn,
              ElementsAre(kPassMove));
  // A pass would lose at once, and other moves look even.
  EXPECT_NE(player.decide(after("go:5", "c3 b2 d2 pass"), {.nodes = 100}, {}).turn[0], kPassMove);
  const auto black_is_lost = [](const Rules&) {
    return std::make_unique<FlatEvaluator>(
        [](const Observation& seen) { return seen.phase == 0 ? -1.0F : 1.0F; });
  };
  NetPlayer loser(rules, black_is_lost, {.max_bytes = kMebibyte});
  EXPECT_THAT(loser.decide(after("go:5", "c3 b2 d2 pass"), {.nodes = 20}, {}).turn,
              ElementsAre(kPassMove));
}

TEST(Uct, ItsGoRolloutsKeepTheirEyes) {
  const Position alive = diagram("go:5:0.5", Color::Black,
                                 {". X X O .",  //
                                  "X X X O O",  //
                                  "X X X O .",  //
                                  "X X X O O",  //
                                  ". X X O ."});
  const Decision decision =
      Uct(Uct::Rollouts::Patterns, kMebibyte).decide(alive, {.nodes = 200}, {});
  EXPECT_THAT(decision.turn, ElementsAre(kPassMove));
  EXPECT_GT(decision.value, 0.8);
}

}  // namespace
}  // namespace tengen
