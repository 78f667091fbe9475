// Long forced wins, to which nets are partly blind.
#include <iostream>

#include "model/cpu/evaluators.h"
#include "model/shipped_nets.h"
#include "search/mcts/net_player.h"
#include "tests/helpers/helpers.h"

namespace tengen {
namespace {

const EvaluatorFactory& gomoku_net() {
  static const EvaluatorFactory evaluators = cpu_evaluators(shipped_net({}));
  return evaluators;
}

// What a search with the reply's `effort` proves about the position's last move.
Proof proof_of_last_move(Position position, int nodes, float effort, bool is_only_move) {
  const Point move = position.moves().back();
  position.undo();
  NetPlayer player({}, gomoku_net(), {.reply_proof_effort = effort, .max_bytes = 8 << 20});
  const Focus focus{.only = is_only_move ? PointSet::of(move) : PointSet()};
  const Decision decision = player.decide(position, {.nodes = nodes, .focus = focus}, {});
  const auto found = std::ranges::find(decision.candidates, move, &Candidate::move);
  return found == decision.candidates.end() ? Proof() : found->proof;
}

// TENGEN_NET names another net or run to measure.
TEST(ForcedWins, MostAreSeenByTheBareNetAndMoreByAShortSearch) {
  const char* const other = std::getenv("TENGEN_NET");  // NOLINT(concurrency-mt-unsafe)
  NetPlayer player({}, other != nullptr ? cpu_evaluators(load_net(other)) : gomoku_net(),
                   {.max_bytes = 2 << 20});
  const std::vector<Position> positions = forced_wins();
  for (const auto [nodes, least] : {std::pair(1, 110), std::pair(100, 165)}) {
    const auto seen = std::ranges::count_if(positions, [&, limit = nodes](const Position& won) {
      player.new_game(1);
      return player.decide(won, {.nodes = limit}, {}).value > 0.5F;
    });
    std::cout << fmt::format("nodes={}: {} of {} seen\n", nodes, seen, positions.size());
    EXPECT_GE(seen, least);
  }
}

TEST(ForcedWins, TheProverRefutesTheMoveThatIsAboutToBePlayed) {
  std::vector<Position> positions = forced_wins();
  positions.erase(positions.begin() + 30, positions.end());
  const auto refuted = [&](float effort) {
    return std::ranges::count_if(positions, [&](const Position& position) {
      return proof_of_last_move(position, 1200, effort, true).is_loss();
    });
  };
  EXPECT_GE(refuted(SearchSettings().reply_proof_effort), refuted(0) + 4);
}

TEST(PublicData, MovesThatLostToAnotherEngineAreRefutedInAShortSearch) {
  if (test_data().empty()) GTEST_SKIP() << "TENGEN_TEST_DATA is not set";
  const auto positions = listed_positions(test_data() / "faults/overlooked-wins.txt");
  ASSERT_FALSE(positions.empty());
  for (const Position& position : positions) {
    EXPECT_TRUE(
        proof_of_last_move(position, 3500, SearchSettings().reply_proof_effort, false).is_loss());
  }
}

}  // namespace
}  // namespace tengen
