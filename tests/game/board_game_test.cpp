// Plugins that are written against <tengen/board_game.h>.
#include <atomic>

#include "game/check.h"
#include "game/symmetry.h"
#include "tests/game/record_texts.h"
#include "tests/helpers/own_games.h"

namespace tengen {
namespace {

using own_games::kings;
using KingsChange = std::function<void(game_v2::Game&)>;

constexpr std::string_view kShuffle = "a1a2 d1d2 a2a1 d2d1 ";

Rules changed_kings(const KingsChange& change) {
  game_v2::Game game = kings();
  change(game);
  return add_plugin(game);
}

TEST(BoardGame, MovesCapturesPassesAndUndoes) {
  Position position = parse_position("a1-b1 d1c1, B1xC1 a4a3 pass", add_plugin(kings()));
  EXPECT_EQ(move_names(position.moves(), position.rules(), ""), "a1b1 d1c1 b1c1 a4a3 pass");
  EXPECT_THAT(draw_board(position),
              testing::AllOf(HasSubstr(" 3  k  .  .  . "), HasSubstr(" 1  .  .  K  . "),
                             HasSubstr("Score: Black 1, White 0.")));
  EXPECT_FALSE(position.has_setup());
  position = position.after_moves(2);
  EXPECT_EQ(position.board().stones(Color::White), points("c1 a4"));
  EXPECT_EQ(tally_of(position), "Score: Black 0, White 0.");
  for (const auto& [text, reason] : {std::pair("a1", "two points"),
                                     {"a1b2", "no piece moves from a1 to b2"},
                                     {"a1a2d1d2", "and then a space"},
                                     {"a4a3", "(a4a3) is not a legal move"},
                                     {"pass", "not a legal move"}})
    EXPECT_THAT(error_of([&, moves = text] { parse_position(moves, position.rules()); }),
                HasSubstr(reason));
}

TEST(BoardGame, EachRuleOfRepetitionHolds) {
  const std::string twice = fmt::format("{0}{0}", kShuffle);
  EXPECT_EQ(parse_position(twice, add_plugin(kings())).result(), Result::Draw);
  EXPECT_FALSE(parse_position(kShuffle, add_plugin(kings())).is_over());
  EXPECT_THAT(
      error_of([] { parse_position(kShuffle, add_plugin(kings(game_v2::Repetition::Forbidden))); }),
      HasSubstr("move 4 (d2d1) is not a legal move"));
  Position endless = parse_position(kShuffle, add_plugin(kings(game_v2::Repetition::Allowed)));
  EXPECT_NE(endless.hash(), endless.after_moves(0).hash());
  while (!endless.is_over()) endless.play(endless.moves()[endless.move_count() - 4]);
  EXPECT_EQ(endless.move_count(), kMostMoves);
  EXPECT_EQ(endless.result(), Result::Draw);
}

TEST(BoardGame, ItsGamesSurviveRecordsAndSymmetries) {
  const Position game = parse_position("a1b1 d1c1 b1c1 a4a3 pass", add_plugin(kings()));
  const Record record(game);
  EXPECT_THAT(write_sgf(record), testing::EndsWith(";B[adbd];W[ddcd];B[bdcd];W[aaab];B[])\n"));
  EXPECT_EQ(read_text("a.sgf", write_sgf(record))[0].position.hash(), game.hash());
  EXPECT_EQ(read_text("a.txt", write_move_list(record), "plugin:kings:4x4")[0].position.hash(),
            game.hash());
  EXPECT_EQ(read_text("a.txt", "1. a1b1 d1c1\n2. b1c1 a4a3\n3. pass", "plugin:kings:4x4")[0]
                .position.hash(),
            game.hash());
  const Position image = Symmetry::numbered(game.rules(), Symmetry::kColumnsToRows)(game);
  EXPECT_EQ(move_names(image.moves(), game.rules()), "a1a2 a4a3 a2a3 d1c1 pass");
  EXPECT_EQ(symmetric_hash(image), symmetric_hash(game));
}

TEST(BoardGame, ABadDescriptionIsRefused) {
  for (const auto& [change, reason] : std::vector<std::pair<KingsChange, const char*>>{
           {[](auto& game) { game.play = nullptr; }, "a play function"},
           {[](auto& game) { game.extra_planes = 9; }, "from 0 to 8"},
           {[](auto& game) { game.planes = nullptr; }, "or neither"},
           {[](auto& game) { game.displacement_count = 3; }, "(1, 0) needs (0, -1) too"},
           {[](auto& game) { game.width = game.height = 14; }, "has room for 3"},
           {[](auto& game) { game.displacement_count = 0; }, "not among its displacements"},
           {[](auto& game) { game.start = nullptr; }, "no legal move"}})
    EXPECT_THAT(error_of([&edit = change] { changed_kings(edit); }), HasSubstr(reason));
}

TEST(Check, TestsEachPromiseOfABoardGame) {
  using namespace game_v2;
  using game_v2::Point;
  EXPECT_THAT(check_game(add_plugin(kings()), 50, 1).mistakes, ElementsAre());
  EXPECT_THAT(check_game(add_plugin(kings(game_v2::Repetition::Allowed)), 50, 1).notes,
              testing::Contains(HasSubstr("Positions repeat")));
  for (const auto& [change, reason] : std::vector<std::pair<KingsChange, const char*>>{
           {[](Game& game) { game.symmetries = kLeftRightMirror; }, "At the start: a1 is Black's."},
           {[](Game& game) { game.has_pass = false; }, "has_pass is false"},
           {[](Game& game) {
              game.planes = [](const State&, Point point) { return point.x == 0 ? 1U : 0U; };
            },
            "set in plane 0"},
           {[](Game& game) { game.planes = [](const State&, Point) { return 2U; }; },
            "extra_planes is 1"},
           {[](Game& game) {
              game.play = [](State& state, Move move) {
                state.set(move.to, state.at(move.to));
                kings().play(state, move);
              };
            },
            "pass: State::set was given a point off the board"},
           {[](Game& game) { game.label = [](const State&, Point) { return '<'; }; },
            "not a letter"},
           {[](Game& game) {
              game.score = [](const State& state, Stone) {
                return ++const_cast<State&>(state).memory[9] * 0;
              };
            },
            "changes a const State"},
           {[](Game& game) {
              game.play = [](State& state, Move move) {
                kings().play(state, move);
                state.to_move = Stone::Black;
              };
            },
            "White never moves"},
           {[](Game& game) {
              game.play = [](State& state, Move move) {
                static std::atomic<int> calls = 0;
                kings().play(state, move);
                state.memory[99] = static_cast<unsigned char>(++calls);
              };
            },
            "two answers"}})
    EXPECT_THAT(check_game(changed_kings(change), 20, 1).mistakes,
                testing::Contains(HasSubstr(reason)));
}

}  // namespace
}  // namespace tengen
