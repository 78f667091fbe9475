#include <tengen/engine.h>

#include "tests/helpers/helpers.h"

namespace tengen::v1 {
namespace {

class Scripted : public Player {
 public:
  explicit Scripted(bool is_legal) : is_legal_(is_legal) {}
  Point choose(const Game& game, double /*milliseconds*/) override {
    return is_legal_ ? game.legal_moves().front() : Point{-1, 99};
  }

 private:
  bool is_legal_;
};

TEST(Library, AGameFollowsItsRulesAndRefusesBadMoves) {
  Game game("mnk:4x3x2");
  for (const Point point : {Point{3, 2}, Point{0, 0}, Point{2, 2}}) game.play(point);
  const Game won = game;
  game.undo();
  EXPECT_EQ(won.winner(), Stone::Black);
  EXPECT_EQ(won.to_move(), Stone::None);
  EXPECT_TRUE(won.legal_moves().empty());
  EXPECT_EQ(game.to_move(), Stone::Black);
  EXPECT_EQ(game.at({0, 0}), Stone::White);
  EXPECT_EQ(game.legal_moves().size(), 10U);
  EXPECT_THROW(game.play({0, 0}), std::runtime_error);
  EXPECT_THROW(game.play({2, 3}), std::runtime_error);
  EXPECT_THROW(Game("chess"), std::runtime_error);
}

TEST(Library, APlayerPlaysWholeTurnsAndLosesByAnIllegalStone) {
  const MatchSettings settings{.game = "connect6", .opponent = "random", .games = 4, .threads = 2};
  const Rating row_by_row = rate([] { return std::make_unique<Scripted>(true); }, settings);
  EXPECT_EQ(row_by_row.wins, 4);
  EXPECT_GT(row_by_row.elo, 0);
  EXPECT_EQ(row_by_row.forfeits, 0);
  const Rating off_the_board = rate([] { return std::make_unique<Scripted>(false); }, settings);
  EXPECT_EQ(off_the_board.losses, 4);
  EXPECT_EQ(off_the_board.forfeits, 4);
}

TEST(Library, AMatchThatCannotBePlayedIsRefused) {
  EXPECT_THROW(rate([] { return nullptr; }, {.opponent = "random"}), std::runtime_error);
  EXPECT_THROW(rate([] { return std::make_unique<Scripted>(true); }, {.milliseconds = -1}),
               std::runtime_error);
}

TEST(Library, AnEngineTakesAWinAndEndsAtAStop) {
  Game game("gomoku");
  for (const Point point : game.read_moves("h8 a1 h9 a2 h10 a3 h11 h7")) game.play(point);
  Engine engine("net,ms=1e9");
  EXPECT_EQ(to_string(engine.choose(game, 0)), "h12");
  EXPECT_THAT(engine.analyze(game), testing::HasSubstr(R"("result":"win")"));
  const Stop stop;
  stop.request();
  EXPECT_THAT(engine.analyze(Game("renju"), {}, stop),
              testing::HasSubstr(R"("stopped_by":"time")"));
  EXPECT_TRUE(self_play({}, stop).value.empty());
  EXPECT_EQ(rate([] { return std::make_unique<Scripted>(true); }, {}, stop).losses, 0);
}

}  // namespace
}  // namespace tengen::v1
