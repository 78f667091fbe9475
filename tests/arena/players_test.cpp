#include <bit>
#include <fstream>
#include <thread>

#include "arena/players/clock.h"
#include "arena/players/ladder.h"
#include "arena/players/player_kinds.h"
#include "model/shipped_nets.h"
#include "search/mcts/constants.h"
#include "support/text.h"
#include "tests/helpers/match.h"

namespace tengen {
namespace {

// Every rating rests on the levels. If a change to the search is meant, measure the ladder again
// (docs/measurements.md) and update both.
TEST(Ladder, ItsPlayIsPinned) {
  std::string signature;
  for (const char* const game : {"gomoku", "renju", "connect6"}) {
    for (int level = 1; level <= kAlphaBetaLevels; ++level) {
      Position position = after(game, "h8i9j7");
      const Entrant opponent = ladder_entrant(level, position.rules());
      const std::unique_ptr<Player> player = opponent.make();
      std::uint64_t hash = 0;
      for (int turn = 0; turn < 24 / level && !position.is_over(); ++turn) {
        const Decision decision = player->decide(position, opponent.limits, {});
        play_turn(position, decision.turn);
        hash = derive_seed(hash, position.hash(), decision.nodes);
      }
      signature += fmt::format("{:04x} ", hash & 0xFFFF);
    }
  }
  EXPECT_EQ(signature,
            "50c3 e5c6 1692 203b 7870 789c 318c 427a 91e1 91d0 ccb0 eb2b 48ca d69d e7ec ");
}

TEST(Ladder, ItsNetsNeverChangeAndItsLevelsRise) {
  std::string sums;
  for (const char* const game : {"gomoku", "standard:20", "renju", "connect6"}) {
    std::uint64_t hash = 0;
    for (const float weight : ladder_net(parse_rules(game)).weights)
      hash = derive_seed(hash, std::bit_cast<std::uint32_t>(weight));
    sums += fmt::format("{:04x} ", hash & 0xFFFF);
  }
  EXPECT_EQ(sums, "5474 88ab c925 ee0d ");
  EXPECT_TRUE(std::ranges::is_sorted(kLadder, {}, &LadderLevel::elo));
  EXPECT_EQ(top_level(parse_rules("mnk:7x7x4")), 5);
  EXPECT_EQ(entrant("ladder,level=7", {}).limits.nodes, 1600);
  EXPECT_GT(Match("ladder,level=6", "ladder,level=2", 4).result.score(), 0.5);
}

TEST(Players, EachSearchConstantIsAnOptionThatReachesTheSearch) {
  // What it sees along games that end in runs of fours, and in a turn of two stones.
  std::vector<Position> positions = {after("connect6", "j10k11l10")};
  const Match match("alphabeta,level=3", "alphabeta,level=2", 12);
  for (const PlayedGame& game : match.games) {
    const Position whole = after("gomoku", to_string(game.moves));
    for (int moves = std::max(whole.move_count() - 14, 0); moves < whole.move_count(); ++moves)
      positions.push_back(whole.after_moves(moves));
  }
  std::map<int, EvaluatorFactory> prepared;
  const PlayerContext preparing_once{[&](const Net& net, Precision) {
    EvaluatorFactory& evaluators = prepared[net.rules.row_length];
    return evaluators ? evaluators : evaluators = cpu_evaluators(net);
  }};
  const auto search = [&](const std::string& options) {
    std::uint64_t seen = 0;
    for (const std::span<const Position> some :
         {std::span(positions).first(1), std::span(positions).subspan(1)}) {
      // The ladder's nets never change, so neither does what these positions bring out.
      const Rules& rules = some.front().rules();
      const Entrant net =
          make_entrant(parse_player(fmt::format("{}/nets/ladder/{}.safetensors,nodes=60{}",
                                                TENGEN_SOURCE_DIR, to_string(rules), options)),
                       rules, preparing_once);
      const std::unique_ptr<Player> player = net.make();
      for (const Position& position : some) {
        player->new_game(0);
        const Decision decision = player->decide(position, net.limits, {});
        seen = derive_seed(seen, decision.turn.front().slot(), decision.nodes);
        for (const Candidate& each : decision.candidates)
          seen = derive_seed(seen, each.move.slot(), each.visits);
      }
    }
    return seen;
  };
  for (const SearchConstant& constant : search_constants()) {
    // It needs a clock.
    if (constant.key == "pace") continue;
    const auto at = [&](double value) {
      return search(fmt::format(",{}={:g}", constant.key, value));
    };
    EXPECT_NE(at(constant.low), at(constant.high)) << constant.key;
  }
  EXPECT_EQ(search(",exploration=0.46,Leaf_Win_Nodes=40"), search(""));
  EXPECT_THAT(contents(TENGEN_SOURCE_DIR "/docs/experiments.md"),
              HasSubstr(search_constants_reference()))
      << "paste the output of 'tengen settings --players' into it";
}

TEST(Players, MemoryIsInMegabytesAndTheLadderKeepsItsOwnConstants) {
  const auto settings = [](std::string_view text, const PlayerContext& context = {}) {
    return playing_settings(shipped_net({}), parse_player(text), context);
  };
  EXPECT_EQ(settings("net,memory=64").max_bytes, 64'000'000U);
  EXPECT_EQ(settings("net,memory=4000").max_bytes, 4'000'000'000U);
  EXPECT_THAT(error_of([&] { settings("net,memory=0"); }), HasSubstr("memory"));
  EXPECT_EQ(settings("ladder,level=9").puct.growth, 0);
  EXPECT_EQ(settings("ladder,level=9", {.analyses = true}).root_proof_effort, 0);
}

TEST(Players, BadSpecificationsSayWhatWouldBeRight) {
  EXPECT_THAT(error_of([] { entrant("alfabeta", {}); }), HasSubstr("alphabeta"));
  EXPECT_THAT(error_of([] { entrant("alphabeta,level=6", {}); }), HasSubstr("from 1 to 5"));
  EXPECT_THAT(error_of([] { entrant("alphabeta,algorithm=x", {}); }),
              HasSubstr("pvs, mtdf, plain"));
  EXPECT_THAT(error_of([] { entrant("uct,level=1", {}); }), HasSubstr("rollouts"));
  EXPECT_THAT(error_of([] { entrant("net,taper=2", {}); }),
              HasSubstr("taper: '2' is not a number from 0 to 1"));
  EXPECT_THAT(error_of([] { entrant("net,increment=5", {}); }), HasSubstr("needs clock="));
  EXPECT_THAT(error_of([] { entrant("ladder", {}); }), HasSubstr("level=1 to 9"));
  EXPECT_THAT(error_of([] { entrant("ladder,level=6", parse_rules("tictactoe")); }),
              HasSubstr("ends at level 5"));
  EXPECT_THAT(error_of([] { entrant("perfect", {}); }), HasSubstr("too large"));
  EXPECT_THAT(error_of([] { entrant("net", parse_rules("mnk:6x6x4")); }),
              HasSubstr("no net is shipped"));
  EXPECT_THAT(error_of([] { entrant("gomocup:/no/such/engine", {}); }),
              HasSubstr("not an executable"));
}

TEST(Players, EveryChoiceThatTheHelpListsIsAcceptedAndNoOther) {
  const Rules rules = parse_rules("tictactoe");
  int choices = 0;
  for (const PlayerKind& kind : player_kinds()) {
    for (const std::string_view option : split(kind.options, " ")) {
      if (kind.is_external() || option.find('|') == std::string_view::npos) continue;
      const std::size_t values = option.find('=') + 1;
      const std::string start = fmt::format("{},{}", kind.name, option.substr(0, values));
      for (const std::string_view value : split(option.substr(values), "|")) {
        EXPECT_NO_THROW(entrant(start + std::string(value), rules)) << start << value;
        ++choices;
      }
      EXPECT_THAT(error_of([&] { entrant(start + "other", rules); }), HasSubstr("'other'"));
    }
  }
  EXPECT_GT(choices, 0);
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

TEST(Players, AnyTakesANameAndANetABook) {
  EXPECT_EQ(entrant("greedy,name=Old Faithful", {}).name, "Old Faithful");
  EXPECT_THAT(error_of([] { entrant("greedy,name=\x1b[2J", {}); }), HasSubstr("printable"));
  const Scratch scratch;
  const Entrant net =
      entrant("net,nodes=9,book=" + scratch.write("book.txt", "h8a1\n").string(), {});
  const auto player = net.make();
  EXPECT_THAT(player->decide(after("gomoku", "h8"), net.limits, {}).turn, ElementsAre(point("a1")));
  const Limits focused{.nodes = 9, .focus = {.only = points("g7")}};
  EXPECT_THAT(player->decide(after("gomoku", "h8"), focused, {}).turn, ElementsAre(point("g7")));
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

// Takes `milliseconds` or more for each turn, and notes what it was told.
struct SlowPlayer : Player {
  SlowPlayer(int pause, std::vector<Limits>& notes) : milliseconds(pause), told(notes) {}
  void new_game(std::uint64_t /*seed*/) override {}
  Decision decide(const Position& /*position*/, const Limits& limits,
                  const std::stop_token& /*stop*/) override {
    told.push_back(limits);
    std::this_thread::sleep_for(std::chrono::milliseconds(milliseconds));
    return {};
  }

  int milliseconds;
  std::vector<Limits>& told;
};

TEST(Clock, RunsDownOverTheGameGainsItsIncrementAndStartsAgain) {
  std::vector<Limits> told;
  const Position position{Rules()};
  const auto rich =
      on_clock(std::make_unique<SlowPlayer>(5, told), {1e6, 1e6, 1e5}, Pacing::ByAllowance);
  rich->decide(position, {}, {});
  rich->decide(position, {.milliseconds = 7}, {});
  rich->new_game(0);
  rich->decide(position, {}, {});
  const auto left = [&](int turn) { return told.at(turn).clock.value_or(ClockReading()).left; };
  EXPECT_GT(left(1), 1e6);
  EXPECT_LE(left(1), 1.1e6 - 5);
  EXPECT_EQ(left(2), 1e6);
  EXPECT_EQ(told[0].milliseconds, (1e6 - 500) / 16 + 75'000);
  EXPECT_EQ(told[1].milliseconds, 7);
  EXPECT_FALSE(told[1].most_milliseconds);

  const auto poor =
      on_clock(std::make_unique<SlowPlayer>(5, told), {14, 14, 0}, Pacing::ByAllowance);
  const auto three_turns = [&] {
    for (int turn = 0; turn < 3; ++turn) poor->decide(position, {}, {});
  };
  EXPECT_THROW(three_turns(), Forfeit);
}

TEST(Clock, NoTurnIsGivenMoreThanHalfOfTheSpareTime) {
  EXPECT_EQ(turn_allowance(100, 1000).milliseconds, 50);
  EXPECT_EQ(turn_allowance(100, 1000).most_milliseconds, 50);
  EXPECT_EQ(turn_allowance(1600, 0).most_milliseconds, 400);
  EXPECT_EQ(turn_allowance(-5, 1000).most_milliseconds, 0);
}

TEST(Players, ANetPlaysQuantisedUnlessItIsToPlayInFloats) {
  const Position position = after("gomoku", "h8i9j10c3i8");
  const auto value_of = [&](const std::string& options) {
    const Entrant net = entrant("net,nodes=1" + options, {});
    return net.make()->decide(position, net.limits, {}).value.value_or(-2);
  };
  EXPECT_EQ(value_of(""), value_of(",precision=quantised"));
  EXPECT_NE(value_of(""), value_of(",precision=float"));
  EXPECT_NEAR(value_of(""), value_of(",precision=float"), 0.01);
  EXPECT_THAT(error_of([] { entrant("net,precision=double", {}); }), HasSubstr("quantised, float"));
}

TEST(Players, ANetTakesTheDefaultThreadsUnlessItNamesItsOwnOrANodeLimit) {
  for (const auto& [text, threads] :
       {std::pair("net", 3), std::pair("net,threads=2", 2), std::pair("net,nodes=9", 1)}) {
    int evaluators = 0;
    const auto counted = [&](const Net& net, Precision) -> EvaluatorFactory {
      return [&, make = cpu_evaluators(net)](const Rules& rules) {
        ++evaluators;
        return make(rules);
      };
    };
    make_entrant(parse_player(text), {}, {.prepare_net = counted, .default_threads = 3}).make();
    EXPECT_EQ(evaluators, threads) << text;
  }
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

}  // namespace
}  // namespace tengen
