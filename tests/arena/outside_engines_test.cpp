#include <fstream>
#include <thread>

#include "support/text.h"
#include "tests/helpers/match.h"

namespace tengen {
namespace {

// An engine that notes its own and a helper's process number, and runs `move` when asked to move.
std::string scripted_engine(const Scratch& scratch, const std::string& move) {
  return "gomocup:" + scratch
                          .script("pbrain-mock", R"(sleep 600 &
echo $$ $! >> processes
while read -r line; do
  echo "$line" >> heard
  case $line in
    PLAY*) echo "${line#PLAY }" ;;
    *START*) echo 'MESSAGE hello'; echo ok ;;
    BEGIN*|TURN*|DONE*) )" + move + R"( ;;
  esac
done)")
                          .string();
}

bool is_running(int process) {
  std::ifstream stat(fmt::format("/proc/{}/stat", process));
  std::string id;
  std::string name;
  std::string state;
  return stat >> id >> name >> state && state != "Z" && state != "X";
}

TEST(OutsideEngines, OneThatMisbehavesForfeitsIsRestartedAndLeavesNoProcess) {
  for (const auto& [move, reason] :
       {std::pair("exit 3", "crashed"), std::pair("sleep 600", "hung"), std::pair("yes", "flooded"),
        std::pair("cat /dev/zero", "flooded"), std::pair("echo 15,0", "off the 15x15 board"),
        std::pair("echo 0,0", "illegal move a15"), std::pair("echo ERROR no; exit", "'ERROR no'"),
        std::pair("echo 7 7; exit", "answered '7 7'"),
        std::pair("printf h8; exit", "printing 'h8'"),
        std::pair("echo SUGGEST 15,0", "off the 15x15 board")}) {
    const Scratch scratch;
    const std::string timeout = reason == std::string("hung") ? ",timeout=100" : ",timeout=60000";
    const Match match(scripted_engine(scratch, move) + timeout, "greedy", 2);
    EXPECT_EQ(match.result.forfeits, 2) << move;
    EXPECT_EQ(match.result.losses, 2);
    EXPECT_THAT(match.games.back().forfeit, HasSubstr(reason));
    std::istringstream numbers(contents(scratch / "processes"));
    int started = 0;
    for (int process = 0; numbers >> process; ++started) {
      // A killed process takes a moment to go.
      for (int wait = 0; wait < 5000 && is_running(process); ++wait)
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
      EXPECT_FALSE(is_running(process));
    }
    EXPECT_EQ(started, 4);
  }
}

TEST(OutsideEngines, MaySuggestTheirMoveOrPrintAnErrorBeforeIt) {
  for (const char* const move : {"echo SUGGEST 1,0", "echo ERROR odd; echo 3 4; echo 1,0"}) {
    const Scratch scratch;
    const auto player = entrant(scripted_engine(scratch, move), {}).make();
    EXPECT_THAT(player->decide(Position(Rules()), {}, {}).turn, ElementsAre(point("b15")));
    EXPECT_EQ(contents(scratch / "heard").ends_with("PLAY 1,0\r\n"), move[5] == 'S');
  }
}

TEST(OutsideEngines, OneThatDropsInputAfterItsMoveLosesNoRequest) {
  const Scratch scratch;
  const auto program = scratch.script("pbrain-deaf", R"(while read -r line; do
  case $line in
    *START*) echo OK ;;
    ABOUT*) echo 'name="deaf"' ;;
    BEGIN*|TURN*) n=$((n+1)); echo $n,0; read -r lost; read -r lost; read -r lost ;;
  esac
done)");
  const auto player = entrant("gomocup:" + program.string() + ",timeout=60000", {}).make();
  player->decide(Position(Rules()), {}, {});
  EXPECT_THAT(player->decide(after("gomoku", "b15h8"), {}, {}).turn, ElementsAre(point("c15")));
  player->new_game(0);
  EXPECT_THAT(player->decide(Position(Rules()), {}, {}).turn, ElementsAre(point("d15")));
}

// Like the protocol's own template, it clears its board on RESTART alone, and not on START or
// BOARD. It notes its stones at the start of each game. `restart` is what it does on that command.
std::string template_engine(const Scratch& scratch,
                            const std::string& restart = "stones=; count=0; echo OK") {
  return "gomocup:" + scratch
                          .script("pbrain-template", R"(echo "started $*" >> notes
count=0
put() { stones="$stones $1 "; count=$((count+1)); }
move() {
  for cell in $(seq 0 224); do
    point=$((cell % 15)),$((cell / 15))
    case $stones in *" $point "*) ;; *) put $point; echo $point; return ;; esac
  done
}
return=$(printf '\r')
while IFS=" ,$return" read -r word x y; do
  case $word in
    START) echo OK ;;
    RESTART) )" + restart + R"( ;;
    BOARD) echo "stale $count" >> notes ;;
    [0-9]*) put $word,$x ;;
    TURN) put $x,$y; move ;;
    DONE) move ;;
    END) exit ;;
  esac
done)")
                          .string();
}

int count_in(const std::string& text, std::string_view line) {
  return static_cast<int>(std::ranges::count(split(text, "\n"), line));
}

TEST(OutsideEngines, OneLikeTheOfficialTemplatePlaysTwentyGamesWithNoStaleStone) {
  const Scratch scratch;
  const Match match(template_engine(scratch) + ",timeout=60000,args=--fast  -x=1", "greedy", 20);
  EXPECT_EQ(match.result.forfeits, 0);
  EXPECT_EQ(count_in(contents(scratch / "notes"), "stale 0"), 20);
  EXPECT_EQ(count_in(contents(scratch / "notes"), "started --fast -x=1"), 1);
}

TEST(OutsideEngines, OneThatCannotRestartIsStartedAnewForEachGame) {
  for (const char* const restart : {"echo UNKNOWN", "echo 7,7", "exit"}) {
    const Scratch scratch;
    const Match match(template_engine(scratch, restart) + ",timeout=60000", "greedy", 3);
    EXPECT_EQ(match.result.forfeits, 0);
    EXPECT_EQ(contents(scratch / "notes"),
              "started \nstale 0\nstarted \nstale 0\nstarted \nstale 0\n");
  }
}

TEST(OutsideEngines, OneIsRestartedBeforeAPositionThatDoesNotFollowItsLast) {
  const Scratch scratch;
  const auto player = entrant(template_engine(scratch) + ",timeout=60000", {}).make();
  for (const char* const moves : {"h8", "h8a15i9", "h8"})
    player->decide(after("gomoku", moves), {}, {});
  EXPECT_EQ(contents(scratch / "notes"), "started \nstale 0\nstale 0\n");
}

TEST(OutsideEngines, AreSentTheRuleTheLimitsAndTheStonesFromTheTopLeft) {
  const Scratch scratch;
  const Entrant engine = entrant(
      scripted_engine(scratch, "n=$((n+1)); echo $n,0") + ",ms=70,nodes=9", parse_rules("renju"));
  const std::unique_ptr<Player> player = engine.make();
  EXPECT_THAT(player->decide(after("renju", "a1c2"), engine.limits, {}).turn,
              ElementsAre(point("b15")));
  player->decide(after("renju", "a1c2b15h8"), engine.limits, {});
  for (const char* const line :
       {"START 15\r", "INFO rule 4\r", "INFO timeout_turn 70\r", "INFO max_node 9\r",
        "BOARD\r\n0,14,1\r\n2,13,2\r\nDONE\r", "TURN 7,7\r"}) {
    EXPECT_THAT(contents(scratch / "heard"), HasSubstr(line));
  }
}

TEST(Clock, AnEngineThatOverstepsForfeitsAndIsToldItsTime) {
  const Scratch scratch;
  const Match match(scripted_engine(scratch, "sleep 600") + ",clock=200,increment=30", "greedy", 2);
  EXPECT_EQ(match.result.losses, 2);
  EXPECT_THAT(match.games.back().forfeit, HasSubstr("ran out of time"));
  for (const char* const line : {"INFO timeout_match 200\r", "INFO timeout_turn 200\r",
                                 "INFO time_increment 30\r", "INFO time_left 200\r"})
    EXPECT_THAT(contents(scratch / "heard"), HasSubstr(line));
}

}  // namespace
}  // namespace tengen
