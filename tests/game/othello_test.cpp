#include "game/check.h"
#include "support/text.h"
#include "tests/game/record_texts.h"

namespace tengen {
namespace {

// After these moves Black has none.
constexpr std::string_view kBlackIsStuck = "d3c3b3b2f5a3a1c1";

std::int64_t othello_lines(Position& position, int depth) {
  if (depth == 0 || position.is_over()) return 1;
  std::int64_t lines = 0;
  for (const Point move : position.legal_moves()) {
    position.play(move);
    lines += othello_lines(position, depth - 1);
    position.undo();
  }
  return lines;
}

PointSet plain_flips(const Board& board, Point move, Color mover) {
  PointSet flips;
  for (int way = 0; way < 9; ++way) {
    PointSet run;
    for (int x = move.x(), y = move.y();
         way != 4 && board.rules().contains(x += way % 3 - 1, y += way / 3 - 1);) {
      if (board.stone_at({x, y}) == mover) flips = flips | run;
      if (board.stone_at({x, y}) != opposite(mover)) break;
      run.insert({x, y});
    }
  }
  return flips;
}

TEST(Othello, HasThePublishedNumbersOfLines) {
  Position start(parse_rules("othello"));
  EXPECT_EQ(start.legal_moves(), points("d3 c4 f5 e6"));
  for (int depth = 0; const int lines : {4, 12, 56, 244, 1396, 8200, 55'092, 390'216})
    EXPECT_EQ(othello_lines(start, ++depth), lines);
  EXPECT_EQ(start.hash(), Position(start.rules()).hash());
}

TEST(Othello, FlipsAsAPlainRefereeDoesOnEveryBoard) {
  for (const char* const game : {"othello", "othello:6", "othello:4"}) {
    for_random_positions(parse_rules(game), 20, [](const Position& position) {
      const Color mover = position.to_move();
      for (const Point move : position.board().empty_points()) {
        const PointSet flips = plain_flips(position.board(), move, mover);
        ASSERT_EQ(position.can_play(move), !flips.empty());
        if (flips.empty()) continue;
        Position next = position;
        next.play(move);
        ASSERT_EQ(next.board().stones(mover),
                  position.board().stones(mover) | flips | PointSet::of(move));
        ASSERT_EQ(next.board().occupied().size(), position.board().occupied().size() + 1);
      }
    });
    EXPECT_THAT(check_game(parse_rules(game), 20, 1).mistakes, ElementsAre());
  }
  EXPECT_THAT(error_of([] { parse_rules("othello:7"); }), HasSubstr("4x4, 6x6 or 8x8"));
}

TEST(Othello, OnlyASideWithoutAMovePassesAndAListMayLeaveThatOut) {
  EXPECT_EQ(describe_state(after("othello", kBlackIsStuck)), "Black must pass.");
  const std::string moves(kBlackIsStuck);
  for (const char* const rest : {"f6", " pass f6", "PAf6", " -- F6"}) {
    EXPECT_EQ(to_string(after("othello", moves + rest).moves()), moves + " pass f6");
    EXPECT_EQ(write_move_list(read_text("a.txt", moves + rest, "othello")[0]), moves + "f6\n");
  }
  EXPECT_THAT(error_of([] { after("othello", "d3 pass"); }),
              HasSubstr("move 2 (pass) is allowed only"));
  EXPECT_THAT(error_of([] { after("othello", "d3 a1"); }), HasSubstr("flips no disc"));
}

TEST(Othello, TheEmptySquaresCountForTheWinner) {
  const Position wiped_out = after("othello", "e6f4e3f6g5d6e7f5c5");
  EXPECT_EQ(describe_state(wiped_out), "Black wins by 64.");
  EXPECT_THAT(draw_board(wiped_out),
              testing::AllOf(HasSubstr("h\n 1 "), HasSubstr("Black 13, White 0")));
  EXPECT_THAT(write_sgf(Record(wiped_out)), HasSubstr("RE[B+64]"));
}

TEST(Othello, AnSgfHasTheStartAndMayLeaveOutAPass) {
  const Record game(after("othello", std::string(kBlackIsStuck) + "f6"));
  std::string sgf = write_sgf(game);
  EXPECT_THAT(sgf, testing::StartsWith("(;FF[4]GM[2]SZ[8]CA[UTF-8]AB[ed][de]AW[dd][ee];B[dc]"));
  EXPECT_EQ(write_sgf(read_text("a.sgf", sgf)[0]), sgf);
  sgf.erase(sgf.find(";B[]"), 4);
  const Record back = read_text("a.sgf", sgf)[0];
  EXPECT_FALSE(back.has_setup());
  EXPECT_EQ(back.position.hash(), game.position.hash());
}

TEST(Othello, ATranscriptMayEndWithTheDiscs) {
  const std::vector<Record> games =
      read_text("a.txt", "f5d6c3 33-31\nF5 D6 20:44\nf5f6 32-32\nf5,f4,40-24,\n", "othello");
  ASSERT_EQ(games.size(), 4U);
  EXPECT_EQ(games[3].result(), Result::BlackWins);
  EXPECT_EQ(games[0].result(), Result::BlackWins);
  EXPECT_EQ(games[1].result(), Result::WhiteWins);
  EXPECT_EQ(games[2].result(), Result::Draw);
  EXPECT_EQ(write_move_list(games[0]), "f5d6c3\n");
}

TEST(Othello, AnObfLineHasAPositionItsScoreAndItsBestMoves) {
  const std::string board = std::string(27, '-') + "OX------XXX" + std::string(26, '-');
  for (const std::string& text : {board + " O; D6:+2; F4:2; F6:-4;\n",
                                  "% Title\r\n" + lower_case(board) + "\to;d6:2;f4:+2"}) {
    const Record test = read_text("tests.txt", text)[0];
    EXPECT_EQ(test.position.hash_without_history(), after("othello", "f5").hash_without_history());
    EXPECT_EQ(test.right_moves, points("d6 f4"));
    EXPECT_EQ(read_text("a.sgf", write_sgf(test))[0].position.hash(), test.position.hash());
  }
  EXPECT_THAT(error_in("a.obf", board + "- X"), HasSubstr("line 1: it needs 64 squares"));
  EXPECT_THAT(error_in("a.obf", board + " O; A1:+2"), HasSubstr("'A1' flips no disc"));
  EXPECT_THAT(error_in("a.obf", board + " O; D6"), HasSubstr("not a move and its score"));
}

}  // namespace
}  // namespace tengen
