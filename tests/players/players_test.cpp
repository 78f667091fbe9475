#include <fstream>
#include <thread>

#include "search/classic/ladder.h"
#include "tests/helpers/match.h"

namespace tengen {
namespace {

// Every rating rests on the levels. If a change to the search is meant, measure the ladder again
// (docs/measurements.md) and update both.
TEST(Ladder, ItsPlayIsPinned) {
  std::string signature;
  for (const char* const game : {"gomoku", "renju", "connect6"}) {
    for (int level = 1; level <= std::ssize(kLadder); ++level) {
      Position position = after(game, "h8i9j7");
      const Entrant rung = ladder_entrant(level, position.rules());
      const std::unique_ptr<Player> player = rung.make();
      std::uint64_t hash = 0;
      for (int turn = 0; turn < 24 / level && !position.is_over(); ++turn) {
        const Decision decision = player->decide(position, rung.limits, {});
        play_turn(position, decision.turn);
        hash = derive_seed(hash, position.hash(), decision.nodes);
      }
      signature += fmt::format("{:04x} ", hash & 0xFFFF);
    }
  }
  EXPECT_EQ(signature,
            "50c3 e5c6 1692 203b 7870 789c 318c 427a 91e1 91d0 ccb0 eb2b 48ca d69d e7ec ");
}

TEST(Players, BadSpecificationsSayWhatWouldBeRight) {
  EXPECT_THAT(error_of([] { entrant("alfabeta", {}); }), HasSubstr("alphabeta"));
  EXPECT_THAT(error_of([] { entrant("alphabeta,level=6", {}); }), HasSubstr("from 1 to 5"));
  EXPECT_THAT(error_of([] { entrant("alphabeta,algorithm=x", {}); }),
              HasSubstr("pvs, mtdf, plain"));
  EXPECT_THAT(error_of([] { entrant("uct,level=1", {}); }), HasSubstr("rollouts"));
  EXPECT_THAT(error_of([] { entrant("perfect", {}); }), HasSubstr("too large"));
  EXPECT_THAT(error_of([] { entrant("net", parse_rules("mnk:6x6x4")); }),
              HasSubstr("no net is shipped"));
  EXPECT_THAT(error_of([] { entrant("gomocup:/no/such/engine", {}); }),
              HasSubstr("not an executable"));
}

TEST(Players, APathMayHoldCommasAndSpaces) {
  const Scratch scratch;
  const PlayerSpec spec = parse_player(
      scratch.write("a, b.safetensors", encode_net(random_net({}, {}, 1))).string() + ", Nodes=5");
  EXPECT_TRUE(spec.net.has_value());
  EXPECT_EQ(spec.limits.nodes, 5);
}

// An engine that notes its own and a helper's process number, and runs `move` when asked to move.
std::string scripted_engine(const Scratch& scratch, const std::string& move) {
  return "gomocup:" + scratch
                          .script("pbrain-mock", R"(sleep 600 &
echo $$ $! >> processes
while read -r line; do
  echo "$line" >> heard
  case $line in
    START*) echo 'MESSAGE hello'; echo ok ;;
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
        std::pair("echo 0,0", "illegal move a15"), std::pair("echo ERROR no", "ERROR no")}) {
    const Scratch scratch;
    const std::string patience = reason == std::string("hung") ? ",timeout=100" : ",timeout=60000";
    const Match match(scripted_engine(scratch, move) + patience, "greedy", 2);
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

TEST(Players, ANetTakesTheDefaultThreadsUnlessItNamesItsOwnOrANodeLimit) {
  for (const auto& [text, threads] :
       {std::pair("net", 3), std::pair("net,threads=2", 2), std::pair("net,nodes=9", 1)}) {
    int evaluators = 0;
    const auto counted = [&](const Net& net) -> EvaluatorFactory {
      return [&, make = cpu_evaluators(net)](const Rules& rules) {
        ++evaluators;
        return make(rules);
      };
    };
    make_entrant(parse_player(text), {}, {.prepare_net = counted, .default_threads = 3}).make();
    EXPECT_EQ(evaluators, threads) << text;
  }
}

TEST(OutsideEngines, HearTheRuleTheLimitsAndTheStonesFromTheTopLeft) {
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

}  // namespace
}  // namespace tengen
