#include <atomic>

#include "game/check.h"
#include "game/records/record_file.h"
#include "game/records/sgf.h"
#include "tests/helpers/helpers.h"
#include "tests/helpers/own_games.h"

namespace tengen {
namespace {

using own_games::rooks;

std::vector<std::string> mistakes_of(const game_v1::Game& game) {
  return check_game(add_plugin(game), 100, 1).mistakes;
}

TEST(Plugin, DecidesTheMovesTheTurnAndTheResult) {
  Position position = parse_position("a1", add_plugin(rooks()));
  EXPECT_EQ(position.legal_moves(), points("b1 c1 d1 a2 a3"));
  EXPECT_EQ(position.to_move(), Color::Black);
  EXPECT_THAT(error_of([&] { play_checked(position, point("b2")); }),
              HasSubstr("not a legal move"));
  position.play(point("d1"));
  position.play(point("b1"));
  EXPECT_EQ(describe_state(position), "White wins.");
  EXPECT_FALSE(position.ended_by_foul());
  EXPECT_EQ(position.after_moves(2).to_move(), Color::Black);
}

TEST(Plugin, TheSameStonesWithOtherLegalMovesAreAnotherPosition) {
  const Rules rules = add_plugin(rooks());
  const Position one = parse_position("b1 b2 c2 c1", rules);
  const Position other = parse_position("c2 c1 b1 b2", rules);
  ASSERT_EQ(one.board().hash(), other.board().hash());
  EXPECT_NE(one.hash(), other.hash());
}

TEST(Plugin, ItsGamesSurviveARecord) {
  const Record record{parse_position("a1 d1 d2 b2", add_plugin(rooks()))};
  int games = 0;
  parse_records(write_sgf(record), "", {}, [&](const Record& back) {
    EXPECT_EQ(back.position.hash(), record.position.hash());
    ++games;
  });
  EXPECT_EQ(games, 1);
}

TEST(Plugin, ANameOrARecordNeverLoadsOneButSaysHowTo) {
  EXPECT_THAT(error_of([] { parse_rules("plugin:./My Game.so"); }),
              HasSubstr("--game 'plugin:./My Game.so'"));
  EXPECT_THAT(
      error_of([] { parse_records("(;RU[plugin:havannah:9x9];B[aa])", "", {}, {}); }),
      HasSubstr("--game plugin:PATH, where PATH is the library or the Python file of havannah"));
}

TEST(Plugin, ABadDescriptionIsRefused) {
  const auto error_with = [](const std::function<void(game_v1::Game&)>& change) {
    game_v1::Game game = rooks();
    change(game);
    return error_of([&] { add_plugin(game); });
  };
  EXPECT_THAT(error_with([](auto& game) { game.name = "My game"; }), HasSubstr("a-z"));
  EXPECT_THAT(error_with([](auto& game) { game.width = 23; }), HasSubstr("3 to 22"));
  EXPECT_THAT(error_with([](auto& game) { game.outcome = nullptr; }), HasSubstr("no outcome"));
  EXPECT_THAT(error_with([](auto& game) { game.symmetries = game_v1::kQuarterTurns; }),
              HasSubstr("square"));
  EXPECT_THAT(error_with([](auto& game) {
                game.is_legal = [](const own_games::Grid&, own_games::Stone, game_v1::Point) {
                  return false;
                };
              }),
              HasSubstr("no legal move"));
  EXPECT_THAT(error_of([] { resized(add_plugin(rooks()), 9, 9); }), HasSubstr("played on 4x3"));
}

TEST(Check, NamesASymmetryThatDoesNotHoldAndOneThatIsLeftOut) {
  EXPECT_THAT(mistakes_of(rooks()), ElementsAre());
  game_v1::Game game = rooks(4, 4);
  game.symmetries = game_v1::kHalfTurn | game_v1::kRisingDiagonalMirror;
  EXPECT_THAT(mistakes_of(game), ElementsAre(HasSubstr("kRisingDiagonalMirror does not hold")));
  game.symmetries = game_v1::kHalfTurn | game_v1::kLeftRightMirror;
  EXPECT_THAT(check_game(add_plugin(game), 100, 1).notes,
              ElementsAre(HasSubstr("kTopBottomMirror held")));
}

TEST(Check, FindsAFunctionThatRemembersAndOneThatFails) {
  game_v1::Game game = rooks();
  game.outcome = [](const own_games::Grid&) {
    static std::atomic<int> calls = 0;
    return ++calls == 3 ? own_games::Outcome::BlackWins : own_games::Outcome::Unfinished;
  };
  EXPECT_THAT(mistakes_of(game), ElementsAre(HasSubstr("two answers")));
  game = rooks();
  game.next_mover = [](const own_games::Grid&) { return own_games::Stone::None; };
  EXPECT_THAT(mistakes_of(game), ElementsAre(HasSubstr("neither Black nor White")));
}

TEST(Check, FindsAGameThatCastsAwayConstToCapture) {
  game_v1::Game game = rooks();
  game.outcome = [](const own_games::Grid& grid) {
    if (grid.last.x > 0)
      const_cast<own_games::Stone*>(grid.stones)[grid.last.y * grid.width] = own_games::Stone::None;
    return own_games::Outcome::Unfinished;
  };
  EXPECT_THAT(mistakes_of(game), ElementsAre(HasSubstr("needs <tengen/board_game.h>")));
}

}  // namespace
}  // namespace tengen
