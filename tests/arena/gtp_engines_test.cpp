// Tengen as GTP's controller, of scripts and of the real engines where those are installed.
#include <fstream>

#include "arena/match_record.h"
#include "arena/players/outside/child_process.h"
#include "game/mechanics.h"
#include "game/protocol_notation.h"
#include "support/text.h"
#include "tests/game/go_referee.h"
#include "tests/helpers/match.h"

namespace tengen {
namespace {

constexpr const char* kGnuGo = "/usr/games/gnugo";
constexpr const char* kRhino = "/usr/games/gtp-rhino";

// An engine that notes what it hears, refuses any pass, and runs `move` when asked to move.
std::string scripted_gtp(const Scratch& scratch, const std::string& move) {
  return "gtp:" + scratch
                      .script("gtp-mock", R"(while read -r line; do
  echo "$line" >> heard
  case $line in
    genmove*) )" + move + R"( ;;
    *pass) printf '? syntax error\n\n' ;;
    *) printf '=\r\n\r\n' ;;
  esac
done)")
                      .string();
}

TEST(GtpEngines, OneThatMisbehavesForfeitsAndOneThatResignsOnlyLoses) {
  for (const auto& [move, reason] : {std::pair("exit 3", "crashed"),
                                     {"sleep 600", "hung"},
                                     {"yes", "flooded"},
                                     {"echo '= I3'", "not a vertex"},
                                     {"echo '= F1'", "off the board"},
                                     {"echo '? tired'", "refused 'genmove"},
                                     {"echo '= RESIGN'", ""}}) {
    const Scratch scratch;
    const std::string timeout = reason == std::string("hung") ? ",timeout=100" : ",timeout=60000";
    const Match match(scripted_gtp(scratch, move) + timeout, "random", 2, "go:5");
    EXPECT_EQ(match.result.losses, 2) << move;
    EXPECT_EQ(match.result.forfeits, *reason == '\0' ? 0 : 2) << move;
    EXPECT_THAT(match.games.back().forfeit, HasSubstr(reason));
    EXPECT_EQ(record_of(match.games.back(), parse_rules("go:5"), match.tournament).fact("RE"),
              *reason == '\0' ? "B+Resign" : "B+");
  }
}

TEST(GtpEngines, HearOnlyNewMovesAndATimeThatTheProtocolCanState) {
  const auto heard = [](const std::string& options) {
    const Scratch scratch;
    const Entrant engine = entrant(scripted_gtp(scratch, "n=$((n+1)); echo \"= j$n\"") + options,
                                   parse_rules("go:9:6"));
    const auto player = engine.make();
    player->new_game(1);
    EXPECT_THAT(player->decide(after("go:9:6", "i9"), engine.limits, {}).turn,
                ElementsAre(point("i1")));
    player->decide(after("go:9:6", "i9 i1 a1"), engine.limits, {});
    return contents(scratch / "heard");
  };
  EXPECT_EQ(heard(",ms=100"),
            "boardsize 9\nclear_board\nkomi 6\nplay black J9\ngenmove white\nplay black "
            "A1\ngenmove white\n");
  EXPECT_THAT(heard(",ms=2500"), HasSubstr("komi 6\ntime_settings 0 2 1\n"));
  EXPECT_THAT(heard(",clock=600000"),
              testing::ContainsRegex(
                  "time_settings 600 0 0\nplay black J9\ntime_left white (600|5[0-9][0-9]) 0\n"));
}

TEST(GtpEngines, MayRefuseToHearOfAForcedPass) {
  const Scratch scratch;
  const auto player = entrant(scripted_gtp(scratch, "echo '= F6'"), parse_rules("othello")).make();
  EXPECT_THAT(player->decide(after("othello", "d3c3b3b2f5a3a1c1"), {}, {}).turn,
              ElementsAre(kPassMove));
  EXPECT_THAT(player->decide(after("othello", "d3c3b3b2f5a3a1c1 pass"), {}, {}).turn,
              ElementsAre(point("f6")));
  EXPECT_THAT(contents(scratch / "heard"),
              testing::EndsWith("play white C1\nplay black pass\ngenmove white\n"));
}

TEST(GtpEngines, RhinoAndGnuGoPlayWholeGames) {
  if (!std::filesystem::exists(kGnuGo) || !std::filesystem::exists(kRhino)) GTEST_SKIP();
  const Match othello(fmt::format("gtp:{},args=-l 1 -b 0", kRhino), "random", 6, "othello");
  EXPECT_EQ(othello.result.forfeits, 0);
  EXPECT_GE(othello.result.wins, 5);
  const Match go(fmt::format("gtp:{},args=--mode gtp --level 1 --never-resign --chinese-rules "
                             "--positional-superko --capture-all-dead",
                             kGnuGo),
                 "random", 2, "go");
  EXPECT_EQ(go.result.wins, 2);
}

// In each position GNU Go must list the same legal moves. Returns whether the game had a ko.
bool play_beside_gnu_go(ChildProcess& gnu_go, Position& position, Random& random) {
  const auto ask = [&](const std::string& command) {
    return gnu_go.ask(command + '\n', 60'000, {},
                      [](std::string_view line) { return !line.empty(); });
  };
  const Rules& rules = position.rules();
  EXPECT_EQ(ask("clear_board"), "=");
  bool has_ko = false;
  while (!position.is_over() && !testing::Test::HasFailure()) {
    const std::string color = lower_case(to_string(position.to_move()));
    PointSet legal = PointSet::of(kPassMove);
    for (const std::string listed = ask("all_legal " + color);
         const std::string_view vertex : split(listed, "= "))
      legal.insert(gtp::parse_move(vertex, rules));
    EXPECT_EQ(legal, position.legal_moves()) << move_names(position.moves(), rules);
    for (const Point point : position.board().empty_points() - legal)
      has_ko = has_ko || why_illegal(position, point).ends_with("(ko)");
    const PointSet moves = random.chance(0.05) ? legal : playout_moves(position);
    position.play(moves.nth(random.below(moves.size())));
    EXPECT_EQ(ask(fmt::format("play {} {}", color, gtp::to_text(position.moves().back(), rules))),
              "=");
  }
  return has_ko;
}

TEST(GtpEngines, AThousandRandomGamesWithKosAreLegalByGnuGoAndScoredByTheReferee) {
  if (!std::filesystem::exists(kGnuGo)) GTEST_SKIP();
  ChildProcess gnu_go(kGnuGo, {"--mode", "gtp", "--boardsize", "9", "--positional-superko"},
                      "quit\n");
  Random random(1);
  for (int with_ko = 0; with_ko < 1000 && !HasFailure();) {
    Position position(parse_rules("go"));
    with_ko += play_beside_gnu_go(gnu_go, position, random) ? 1 : 0;
    GoReferee referee(position.rules());
    for (int index = 0; index < position.move_count(); ++index)
      referee.play(position.moves()[index], position.mover_of(index));
    ASSERT_EQ(winning_margin(position), referee.black_lead());
  }
}

}  // namespace
}  // namespace tengen
