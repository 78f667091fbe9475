#include "game/check.h"
#include "game/mechanics.h"
#include "tests/game/go_referee.h"
#include "tests/game/record_texts.h"

namespace tengen {
namespace {

// Black has just captured c2 by playing d2.
constexpr std::string_view kKo = "c1 d1 b2 e2 c3 d3 a5 c2 d2";

TEST(Go, RandomGamesAreLegalAndScoredAsAPlainRefereeSays) {
  Random random(1);
  int kos = 0;
  for (const auto& [game, count] : {std::pair("go:3", 200),
                                    {"go:5x4", 100},
                                    {"go", 6},
                                    {"go:10", 1},
                                    {"go:11x3", 6},
                                    {"go:3x19", 3}}) {
    for (int number = 0; number < count; ++number) {
      Position position(parse_rules(game));
      GoReferee referee(position.rules());
      while (!position.is_over()) {
        for (const Point point : position.board().points()) {
          ASSERT_EQ(position.can_play(point),
                    referee.after_stone(point, position.to_move()).has_value());
          ASSERT_EQ(stone_sign(position, point), referee.cells()[position.rules().cell(point)]);
          kos +=
              !position.can_play(point) && why_illegal(position, point).ends_with("(ko)") ? 1 : 0;
        }
        const PointSet moves =
            random.chance(0.2) ? position.legal_moves() : playout_moves(position);
        const Point move = moves.nth(random.below(moves.size()));
        referee.play(move, position.to_move());
        position.play(move);
      }
      ASSERT_EQ(winning_margin(position), referee.black_lead()) << draw_board(position);
    }
  }
  EXPECT_GT(kos, 100);
  EXPECT_THAT(check_game(parse_rules("go:5"), 20, 1).mistakes, ElementsAre());
}

TEST(Go, AKoWaitsForAnotherMoveAndUndoBringsCapturedStonesBack) {
  Position position = after("go:5", kKo);
  EXPECT_EQ(why_illegal(position, point("c2")), "repeats an earlier board (ko)");
  EXPECT_EQ(tally_of(position), "Captures: Black 1, White 0. Komi 7.5.");
  EXPECT_TRUE(after("go:5", std::string(kKo) + " e5 a4").can_play(point("c2")));
  position.undo();
  EXPECT_EQ(position.board().stone_at(point("c2")), Color::White);
  EXPECT_THAT(error_of([] { after("go", "a2 pass b1 a1"); }), HasSubstr("move 4 (a1) is suicide"));
}

TEST(Go, TheHashTellsApartBoardsWithOtherPasts) {
  const Position one = after("go", "a1 b1 c3 d4");
  const Position other = after("go", "c3 d4 a1 b1");
  EXPECT_NE(one.hash(), other.hash());
  EXPECT_EQ(one.hash_without_history(), other.hash_without_history());
}

TEST(Go, TwoPassesEndTheGameAndTheKomiIsPartOfItsName) {
  EXPECT_EQ(describe_state(after("go", "pass")), "Black passed. White to move.");
  EXPECT_EQ(describe_state(after("go", "pass pass")), "White wins by 7.5.");
  EXPECT_EQ(describe_state(after("go:7:6.5", "d4 pass pass")), "Black wins by 42.5.");
  EXPECT_EQ(after("go:9:0", "pass pass").result(), Result::Draw);
  for (const char* const name : {"go", "go:19", "go:9:6.5", "go:13x9:-3"})
    EXPECT_EQ(to_string(parse_rules(name)), name);
  EXPECT_THAT(error_of([] { parse_rules("go:21"); }), HasSubstr("up to 19x19"));
}

TEST(Go, ANetSeesLibertiesSelfAtariAndTheLastMove) {
  const Position position = diagram("go:5", Color::White,
                                    {". . . . .",  //
                                     ". . X . .",  //
                                     ". . . . .",  //
                                     "X . . . X",  //
                                     "O . . . ."});
  const std::vector<PointSet> planes = observe(position).extra;
  EXPECT_EQ(planes[0], points("a1 e1"));
  EXPECT_EQ(planes[1], points("a2"));
  EXPECT_EQ(planes[2], points("e2"));
  EXPECT_EQ(observe(after("go:5", "c3")).extra[3], points("c3"));
  EXPECT_EQ(observe(after("go:5", "pass")).extra[4].size(), 25);
}

TEST(Go, SensibleMovesLeaveOutTrueEyesButNotFalseOnes) {
  const Position position = diagram("go:5", Color::Black,
                                    {". X . X .",  //
                                     "X X X X O",  //
                                     ". . . . .",  //
                                     ". . . O X",  //
                                     ". . . X ."});
  EXPECT_EQ(position.legal_moves() - position.rules().mechanics->sensible_moves(position),
            points("a5 c5"));
}

TEST(Go, AnSgfKeepsPassesTheKomiAndTheMargin) {
  const std::string sgf = write_sgf(Record(after("go:5:0.5", std::string(kKo) + " pass pass")));
  EXPECT_THAT(sgf, testing::AllOf(HasSubstr("GM[1]SZ[5]RU[Chinese]CA[UTF-8]XG[go]KM[0.5]RE[B+"),
                                  testing::EndsWith(";W[];B[])\n")));
  EXPECT_EQ(write_sgf(read_text("a.sgf", sgf)[0]), sgf);
  for (const char* const game : {"go", "go:15", "go:19", "go:19:0", "go:9x7"})
    EXPECT_EQ(summary("a.sgf", write_sgf(Record(after(game, "c3")))), fmt::format("{} c3;", game));
}

TEST(Go, ARecordMayResumeAfterTwoPassesAndKeepsItsKomiUnlessOneIsNamed) {
  for (const char* const rest : {";W[];B[];W[aa];B[dd]", ";W[];C[x];W[aa];B[dd]"}) {
    const Record game = read_text("a.sgf", fmt::format("(;GM[1]SZ[9]KM[7];B[ee]{})", rest))[0];
    EXPECT_EQ(write_move_list(game), "e5 pass pass a9d6\n");
    EXPECT_EQ(write_sgf(read_text("a.sgf", write_sgf(game))[0]), write_sgf(game));
  }
  const std::string unsure = "(;GM[1]SZ[19]KM[6.5]RU[Japanese];B[jj])";
  EXPECT_EQ(summary("a.sgf", unsure, "go:19:7.5"), "go:19 j10;");
  const Record chosen = read_text("a.sgf", unsure)[0].under_rules(parse_rules("go"));
  EXPECT_THAT(write_sgf(chosen), testing::EndsWith("XG[go]KM[6.5];B[jj])\n"));
}

TEST(Go, AKomiMayHaveADecimalCommaOrBeInTheFoxServersHundredths) {
  for (const auto& [root, game] : {std::pair{"KM[6,5]", "go:9:6.5"},
                                   {"AP[GNU Go:3.8]KM[375]AP[foxwq]", "go"},
                                   {"KM[650]AP[foxwq]", "go:9:6.5"},
                                   {"KM[7]AP[foxwq]", "go:9:7"},
                                   {"KM[375]", "go:9:375"}}) {
    const Record record = read_text("a.sgf", fmt::format("(;GM[1]SZ[9]{};B[ee])", root))[0];
    EXPECT_EQ(summary("a.sgf", write_sgf(record)), fmt::format("{} e5;", game)) << root;
  }
}

TEST(Go, TheMovesAfterASetUpAreListedOnItsBoard) {
  // White's a1 captures, but from the empty board it would be suicide.
  const Record game = read_text("a.sgf", "(;GM[1]SZ[5]KM[7]AW[ac][bd];B[ad];W[];B[be];W[ae])")[0];
  EXPECT_EQ(write_move_list(game), "a2 pass b1a1\n");
}

TEST(Go, OtherProgramsFilesAreToldFromGomokuInAGoEditor) {
  EXPECT_EQ(summary("a.sgf", "(;GM[1]SZ[9]KM[6.50]RU[Japanese];B[ee];W[tt])"), "go:9:6.5 e5 pass;");
  EXPECT_EQ(summary("a.sgf", "(;GM[1]HA[2]KM[0.5]AB[dp][pd];W[dd])"), "go:19:0.5 d16;");
  EXPECT_EQ(summary("a.sgf", "(;GM[1]SZ[15]KM[6.5]RU[Japanese];B[hh])"), "gomoku h8;");
  EXPECT_EQ(summary("a.sgf", "(;GM[1]SZ[19]KM[6.5]RU[Japanese];B[jj])"), "gomoku:19 j10;");
  EXPECT_EQ(summary("a.sgf", "(;GM[1]SZ[19]KM[6.5];B[pd];W[dd])"), "go:19:6.5 p16d16;");
  EXPECT_EQ(summary("a.sgf", "(;GM[1]SZ[19]KM[6.5];B[pd];W[oe])"), "gomoku:19 p16o15;");
  EXPECT_EQ(summary("a.sgf", "(;GM[1]SZ[19]KM[6.5];B[jj];B[aa])", "go"), "go:19:6.5 j10 pass a19;");
  // The players agreed that Black's stone was dead.
  EXPECT_EQ(read_text("a.sgf", "(;GM[1]SZ[9]KM[0]RE[W+81];B[aa];W[];B[])")[0].result(),
            Result::WhiteWins);
}

}  // namespace
}  // namespace tengen
