#include <unordered_set>

#include "game/symmetry.h"
#include "support/text.h"
#include "tests/game/referee.h"
#include "tests/helpers/helpers.h"

namespace tengen {
namespace {

int count_games(Position& position, std::unordered_set<std::uint64_t>& seen) {
  seen.insert(position.hash());
  if (position.is_over()) return 1;
  int games = 0;
  for (const Point move : position.legal_moves()) {
    position.play(move);
    games += count_games(position, seen);
    position.undo();
  }
  return games;
}

TEST(Position, TicTacToeHas5478PositionsAnd255168Games) {
  Position position(parse_rules("tictactoe"));
  std::unordered_set<std::uint64_t> seen;
  EXPECT_EQ(count_games(position, seen), 255168);
  EXPECT_EQ(seen.size(), 5478U);
}

TEST(Position, AgreesWithThePlainRefereeOnRandomGames) {
  Random random(1);
  std::set<Result> endings;
  for (const Rules& rules : varied_rules()) {
    for (int game = 0; game < 200; ++game) {
      Position position(rules);
      Referee referee(rules);
      while (!position.is_over()) {
        const PointSet open = referee.open_points();
        ASSERT_EQ(position.legal_moves() | position.forbidden_points(), open);
        const Point move = random.chance(0.2) ? open.nth(random.below(open.size()))
                                              : clustered_move(position, random);
        position.play(move);
        referee.play(move);
        ASSERT_EQ(position.result(), referee.result())
            << to_string(rules) << to_string(position.moves());
        ASSERT_EQ(position.to_move(), referee.to_move());
      }
      endings.insert(position.result());
    }
  }
  EXPECT_EQ(endings.size(), 3U);
}

TEST(Renju, ForbiddenPointsAgreeWithThePlainReferee) {
  int forbidden = 0;
  for_random_positions(parse_rules("renju:10"), 40, [&](const Position& position) {
    Referee referee(position.rules());
    for (const Point move : position.moves()) referee.play(move);
    PointSet expected;
    for (const Point empty : position.board().empty_points()) {
      if (referee.is_forbidden(empty.x(), empty.y())) expected.insert(empty);
    }
    EXPECT_EQ(position.forbidden_points(), expected);
    forbidden += expected.size();
  });
  EXPECT_GT(forbidden, 500);
}

TEST(Renju, AgreesWithThePublishedForbiddenPoints) {
  if (test_data().empty()) GTEST_SKIP() << "TENGEN_TEST_DATA is not set";
  int checked = 0;
  for_each_line(
      contents(test_data() / "renju_forbidden.tsv"), [&](int number, std::string_view line) {
        if (number == 1) return;
        const auto fields = split(line, "\t");
        Board board(parse_rules("renju"));
        for (const Color color : kColors) {
          const std::string_view stones = fields[1 + index_of(color)];
          for (const Point stone : points(stones == "-" ? "" : stones)) board.put(stone, color);
        }
        const Position position(board, Color::Black);
        EXPECT_EQ(position.is_forbidden(point(fields[3])), fields[4] == "forbidden") << fields[0];
        EXPECT_EQ(position.forbidden_points().contains(point(fields[3])), fields[4] == "forbidden")
            << fields[0];
        ++checked;
      });
  EXPECT_EQ(checked, 80);
}

TEST(Renju, TwoFoursCanShareALine) {
  EXPECT_EQ(diagram("renju", Color::Black, {". X . X . X . X ."}).forbidden_points(), points("e1"));
  EXPECT_EQ(diagram("renju", Color::Black, {". X X . . X . X X"}).forbidden_points(), points("e1"));
}

TEST(Renju, AThreeThatCanOnlyGrowOnAForbiddenPointIsNoThree) {
  // At e4 the row could become a straight four only on f4, where Black would have an overline.
  const std::vector<std::string> rows = {". . . . . X . . .",  //
                                         ". . . . X X . . .",  //
                                         ". . . . X X . . .",  //
                                         "O . X X . . . . .",  //
                                         ". . . . . X . . .",  //
                                         ". . . . . X . . .",  //
                                         ". . . O . . . . ."};
  const Position with_overline = diagram("renju", Color::Black, rows);
  EXPECT_TRUE(with_overline.is_forbidden(point("f4")));
  Board fewer = with_overline.board();
  for (const Point stone : points("f7 f6 f5 f3 f2")) fewer.remove(stone, Color::Black);
  EXPECT_TRUE(Position(fewer, Color::Black).is_forbidden(point("e4")));
  Board blocked = with_overline.board();
  for (const Point stone : points("g6 g2")) blocked.put(stone, Color::White);
  EXPECT_FALSE(Position(blocked, Color::Black).is_forbidden(point("e4")));
}

TEST(Position, AnOverlineWinsDoesNothingOrLosesByTheRules) {
  const char* const moves = "f7a1f8c1f10e1f11g1f12i1f9";
  EXPECT_EQ(after("gomoku", moves).result(), Result::BlackWins);
  EXPECT_EQ(after("standard", moves).result(), Result::Unfinished);
  EXPECT_EQ(after("renju", moves).result(), Result::WhiteWins);
  EXPECT_TRUE(after("renju", moves).ended_by_foul());
}

TEST(Position, Connect6HasOneStoneFirstAndThenTwo) {
  Position position(parse_rules("connect6"));
  std::string turns;
  for (const Point move : points("a1 b2 c4 d6 e8")) {
    turns += fmt::format("{}{} ", to_string(position.to_move()), position.stones_left());
    position.play(move);
  }
  EXPECT_EQ(turns, "Black1 White2 White1 Black2 Black1 ");
  EXPECT_EQ(after("connect6", "j10 a1 b2").hash(), after("connect6", "j10 b2 a1").hash());
}

TEST(Position, UndoRestoresEverythingAndTheHashIsThatOfTheStones) {
  Random random(2);
  for (const Rules& rules : varied_rules()) {
    for_random_positions(rules, 3, [&](const Position& position) {
      Position changed = position;
      changed.play(clustered_move(position, random));
      EXPECT_NE(changed.hash(), position.hash());
      changed.undo();
      EXPECT_EQ(changed.hash(), position.hash());
      EXPECT_EQ(changed.legal_moves(), position.legal_moves());
      EXPECT_FALSE(changed.is_over());
      Board fresh(rules);
      for (const Color color : kColors) {
        for (const Point stone : position.board().stones(color)) fresh.put(stone, color);
      }
      EXPECT_EQ(fresh.hash(), position.board().hash());
    });
  }
}

TEST(Symmetry, KeepsTheResultAndMovesTheLegalPoints) {
  for (const Rules& rules : varied_rules()) {
    for_random_positions(rules, 1, [&](const Position& position) {
      for (int number = 0; number < Symmetry::count(rules); ++number) {
        const Symmetry symmetry(rules, number);
        PointSet expected;
        for (const Point move : position.legal_moves()) expected.insert(symmetry(move));
        EXPECT_EQ(symmetry(position).legal_moves(), expected);
        EXPECT_EQ(symmetric_hash(symmetry(position)), symmetric_hash(position));
      }
    });
  }
}

TEST(Symmetry, ASquareHasEightAndARectangleFour) {
  for (const auto& [game, count] : {std::pair("gomoku", 8), std::pair("gomoku:15x12", 4)}) {
    PointSet images;
    const Rules rules = parse_rules(game);
    for (int number = 0; number < Symmetry::count(rules); ++number)
      images.insert(Symmetry(rules, number)(point("b1")));
    EXPECT_EQ(images.size(), count);
  }
}

TEST(PointSet, GrowsByOnePointEachWay) {
  EXPECT_EQ(points("a2").grown(1), points("a1 b1 a2 b2 a3 b3"));
  EXPECT_EQ(points("v22").grown(1), points("u21 v21 u22 v22"));
  EXPECT_EQ(points("h8").grown(2).size(), 25);
}

TEST(Rules, NamesSurviveARoundTrip) {
  for (const Rules& rules : varied_rules()) EXPECT_EQ(parse_rules(to_string(rules)), rules);
  EXPECT_EQ(to_string(parse_rules(" Gomoku:15X15 ")), "gomoku");
  EXPECT_EQ(parse_rules("mnk:6x5x4"), (Rules{6, 5, 4}));
}

TEST(Rules, BadNamesSayWhatWouldBeRight) {
  EXPECT_THAT(error_of([] { parse_rules("chess"); }), HasSubstr("connect6"));
  EXPECT_THAT(error_of([] { parse_rules("gomoku:23"); }), HasSubstr("3 to 22"));
  EXPECT_THAT(error_of([] { parse_rules("gomoku:15x"); }), HasSubstr("15x12"));
  EXPECT_THAT(error_of([] { parse_rules("mnk:3x3x4"); }), HasSubstr("does not fit"));
}

TEST(Notation, ListsReadTheSameInAnyCaseAndWithAnySeparators) {
  const std::vector<Point> expected = {{7, 7}, {8, 8}, {9, 9}};
  for (const char* const text : {"h8i9j10", "H8 I9 J10", " h8,i9, j10\r\n"})
    EXPECT_EQ(parse_points(text, {}), expected);
}

TEST(Notation, BadListsNameTheMove) {
  EXPECT_THAT(error_of([] { after("gomoku", "h8p1"); }), HasSubstr("'p1' is off the board"));
  EXPECT_THAT(error_of([] { after("gomoku", "h8h99999999999"); }), HasSubstr("off the board"));
  EXPECT_THAT(error_of([] { after("gomoku", "h8h8"); }), HasSubstr("move 2 (h8)"));
  EXPECT_THAT(error_of([] { after("tictactoe", "a1b1a2b2a3c3"); }),
              HasSubstr("move 6 (c3) comes after the end"));
}

TEST(Notation, RowOneIsDrawnAtTheBottom) {
  EXPECT_EQ(draw_board(after("tictactoe", "a1c2")),
            "    a  b  c\n"
            " 3  .  .  .  3\n"
            " 2  .  . [O] 2\n"
            " 1  X  .  .  1\n"
            "    a  b  c\n");
}

TEST(LineView, FindsTheWindowsThatCountingDoes) {
  Random random(1);
  for (int trial = 0; trial < 3000; ++trial) {
    const auto own = static_cast<LineBits>(random() & 0x07FFFFE0);
    LineView view{own, static_cast<LineBits>((random() | (random() >> 1)) & 0x07FFFFE0) & ~own,
                  4 + trial % 3, trial % 2 == 0};
    if (trial % 5 < 2) view.walls = 0x07FFFFE0 & ~(view.own | view.empty);
    std::array<LineBits, 5> counted{};
    for (int start = 1; start + view.length < 32; ++start) {
      const LineBits points = ((1U << view.length) - 1) << start;
      const int gaps = std::popcount(view.empty & points);
      const bool touches = ((own >> (start - 1) | own >> (start + view.length)) & 1) != 0;
      const bool walled =
          (view.walls >> (start - 1) & view.walls >> (start + view.length) & 1) != 0;
      if (!walled && ((own | view.empty) & points) == points && gaps <= 4 &&
          !(view.exact && touches))
        counted[gaps] |= 1U << start;
    }
    ASSERT_EQ(view.windows<4>(), counted);
  }
}

}  // namespace
}  // namespace tengen
