// The full-screen board, played through a pseudo-terminal.
#include <poll.h>
#include <pty.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "support/platform/durable_files.h"
#include "support/text.h"
#include "tests/helpers/helpers.h"

namespace tengen {
namespace {

// What xterm is sent on leaving the full screen, and to stop reporting the mouse.
constexpr std::string_view kLeaveScreen = "\033[?1049l";
constexpr std::string_view kMouseOff = "1000l";
constexpr std::string_view kUp = "\033OA";
constexpr std::string_view kRight = "\033OC";

class Terminal : public testing::Test {
 protected:
  void start(std::string_view arguments, std::string_view type = "xterm-256color") {
    const std::string command = fmt::format(
        "cd {} && exec env -u LINES -u COLUMNS LC_ALL=C.UTF-8 TERM={} {}/tengen play {}",
        shell_word((scratch / "").string()), type, shell_word(TENGEN_BINARY_DIR), arguments);
    winsize size{24, 80, 0, 0};
    int number = -1;
    child_ = forkpty(&number, nullptr, nullptr, &size);
    if (child_ == 0) _exit(execl("/bin/sh", "sh", "-c", command.c_str(), nullptr));
    terminal_ = Descriptor(number);
  }
  void TearDown() override {
    if (child_ > 0 && kill(child_, SIGKILL) == 0) waitpid(child_, nullptr, 0);
  }

  void type(std::string_view keys) {
    ASSERT_EQ(write(terminal_.number(), keys.data(), keys.size()), std::ssize(keys));
  }
  // Columns and rows count from 0.
  void click(int column, int row) {
    type(fmt::format("\033[<0;{0};{1}M\033[<0;{0};{1}m", column + 1, row + 1));
  }
  void resize(unsigned short columns, unsigned short rows) {
    const winsize size{rows, columns, 0, 0};
    ioctl(terminal_.number(), TIOCSWINSZ, &size);
  }
  void signal(int number) const { kill(child_, number); }

  // Only changes are sent to a terminal, so this keeps asking for the whole screen with Ctrl-L.
  testing::AssertionResult shows(std::string_view text, std::string_view ask = "\f") {
    for (int tries = 0; tries < 600; ++tries) {
      output.clear();
      if (is_raw()) type(ask);
      for (int reads = 0; reads < 50 && read_some(100); ++reads) {
        if (output.find(text) != std::string::npos) return testing::AssertionSuccess();
      }
    }
    return testing::AssertionFailure() << "no " << text << " in " << printable(output);
  }

  // Returns the exit status, with what was written on the way in `output`.
  int wait_for_end() {
    output.clear();
    while (read_some(60'000)) {
    }
    int status = 0;
    waitpid(std::exchange(child_, 0), &status, 0);
    EXPECT_FALSE(is_raw());
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }

  Scratch scratch;
  std::string output;

 private:
  bool is_raw() const {
    termios modes{};
    tcgetattr(terminal_.number(), &modes);
    return (modes.c_lflag & ICANON) == 0;
  }
  bool read_some(int milliseconds) {
    pollfd waiting{terminal_.number(), POLLIN, 0};
    std::array<char, 1 << 16> buffer{};
    const ssize_t size =
        poll(&waiting, 1, milliseconds) > 0 ? read(waiting.fd, buffer.data(), buffer.size()) : 0;
    output.append(buffer.data(), std::max<ssize_t>(size, 0));
    return size > 0;
  }

  pid_t child_ = 0;
  Descriptor terminal_;
};

TEST_F(Terminal, AReviewGoesThroughTheMistakesAndStaysInTheRecord) {
  scratch.write("game.txt", "b2 b1 b3 a1 c3 c1");
  start("game.txt --game tictactoe --black human --white greedy");
  ASSERT_TRUE(shows("White wins"));
  type("rev\r");
  ASSERT_TRUE(shows("1 of 3. Move 2, White's b1, is a mistake"));
  type("review\r");
  ASSERT_TRUE(shows("2 of 3. Move 3, Black's b3"));
  type("save seen.sgf\r");
  ASSERT_TRUE(shows("Saved"));
  EXPECT_THAT(contents(scratch / "seen.sgf"),
              testing::AllOf(HasSubstr("BM[1]"), HasSubstr("RE[W+]")));
}

TEST_F(Terminal, OthelloHasItsFirstRowOnTopAndUndoGoesThroughAPass) {
  start("--game othello --moves d3c3b3b2f5a3a1 --black human --white human");
  ASSERT_TRUE(shows("Discs: Black 9, White 2."));
  click(10, 2);
  ASSERT_TRUE(shows("Black must pass."));
  click(2, 22);
  ASSERT_TRUE(shows("Black passed."));
  type("f6\r");
  ASSERT_TRUE(shows("Discs: Black 5, White 8."));
  type("undo\rundo\r");
  ASSERT_TRUE(shows("Black must pass."));
  type("pass\rf6\rblack hard\rwhite hard\r");
  ASSERT_TRUE(shows(" wins by "));
}

TEST_F(Terminal, APieceMovesByTwoClicksAndUndoBringsACapturedOneBack) {
  start(fmt::format("--game {} --black human --white human",
                    shell_word("plugin:" TENGEN_BINARY_DIR "/libbreakthrough.so")));
  ASSERT_TRUE(shows("Black to move."));
  click(7, 6);
  ASSERT_TRUE(shows("Now choose where the piece goes."));
  click(7, 5);
  ASSERT_TRUE(shows("Move 1: b2b3"));
  type("c5c4\rb3xc4\r");
  ASSERT_TRUE(shows("Move 3: b3c4"));
  type("undo\ra2a3\rc4b3\rblack easy\rwhite easy\r");
  ASSERT_TRUE(shows(" wins."));
}

TEST_F(Terminal, TwoPeoplePlayToTheEndByTypingArrowsAndMouse) {
  start("human --game tictactoe");
  ASSERT_TRUE(shows("Black to move"));
  type(fmt::format("A1\r{}\r", kRight));
  // The board's top left point is three columns wide, from column 3 of row 2.
  click(4, 2);
  type("a1\r");
  ASSERT_TRUE(shows("a1 is taken"));
  type(fmt::format("c3\rundo\r{}b2\rundo\rredo\ra2\r", kUp));
  ASSERT_TRUE(shows("Black wins"));
  type("save game.txt\rsave game.txt\r");
  ASSERT_TRUE(shows("exists"));
  EXPECT_EQ(contents(scratch / "game.txt"), "a1b1a3b2a2\n");
  type("q\r");
  EXPECT_EQ(wait_for_end(), 0);
  EXPECT_THAT(output, testing::AllOf(HasSubstr(kLeaveScreen), HasSubstr(kMouseOff),
                                     HasSubstr("Moves: a1b1a3b2a2")));
}

TEST_F(Terminal, AnEngineAnswersHintsAndSwapsSidesAndCanBeChanged) {
  start("net,nodes=50 --ms 50 --moves h8a1i8a2j8a4k8g8 --save all.sgf");
  ASSERT_TRUE(shows("Black to move"));
  type("hint\r");
  ASSERT_TRUE(shows("Hint: l8"));
  ASSERT_TRUE(shows("win in 1"));
  type("o1\r");
  ASSERT_TRUE(shows("Move 10:"));
  ASSERT_TRUE(shows("Line: "));
  type("opponent medium\rrematch\r");
  ASSERT_TRUE(shows("Black wins"));
  type("save game.sgf\r\x03");
  EXPECT_EQ(wait_for_end(), 0);
  EXPECT_THAT(contents(scratch / "game.sgf"), HasSubstr("PB[medium]PW[human]"));
  EXPECT_THAT(contents(scratch / "all.sgf"),
              testing::ContainsRegex(R"(PB\[human.*;B\[oo\].*PB\[medium)"));
}

TEST_F(Terminal, CopesWithAnyWindowAndIsRestoredWhenKilledDuringASearch) {
  start("--game connect6:22 --black human --white uct,ms=1000000");
  ASSERT_TRUE(shows("Black to place"));
  resize(1, 1);
  type("v22\r");
  resize(24, 8);
  ASSERT_TRUE(shows("White is thinking"));
  resize(150, 40);
  ASSERT_TRUE(shows("Move 1: v22"));
  signal(SIGTERM);
  EXPECT_EQ(wait_for_end(), 130);
  EXPECT_THAT(output, HasSubstr(kLeaveScreen));
}

TEST_F(Terminal, ADumbTerminalGetsThePlainDialogue) {
  start("human --game tictactoe", "dumb");
  ASSERT_TRUE(shows("Type a point such as b2", ""));
  type("b2\nquit\n");
  EXPECT_EQ(wait_for_end(), 0);
  EXPECT_THAT(output, HasSubstr("Moves: b2"));
}

}  // namespace
}  // namespace tengen
