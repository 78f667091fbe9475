#include <sstream>

#include "frontends/protocols/gtp_clock.h"
#include "frontends/protocols/protocols.h"
#include "support/text.h"
#include "tests/helpers/helpers.h"
#include "tests/helpers/own_games.h"

namespace tengen {
namespace {

std::string gtp_output(const std::string& script, const Rules& rules) {
  Engine engine(parse_player("uct,nodes=200"), {});
  std::istringstream input(script);
  std::ostringstream output;
  speak_gtp(engine, rules, input, output);
  return output.str();
}

// Each command has the response that it must get, as a regular expression.
void expect_responses(std::string_view game,
                      const std::vector<std::pair<std::string, std::string>>& exchanges) {
  std::string script;
  for (const auto& exchange : exchanges) script += exchange.first + '\n';
  std::string output = gtp_output(script, parse_rules(game));
  for (const auto& [command, response] : exchanges) {
    const std::size_t end = output.find("\n\n");
    ASSERT_NE(end, std::string::npos) << command;
    EXPECT_THAT(std::string(trim(output.substr(0, end))), testing::MatchesRegex(response))
        << command;
    output.erase(0, end + 2);
  }
  EXPECT_EQ(output, "");
}

TEST(Gtp, FramesItsResponsesAsTheSpecificationSays) {
  EXPECT_EQ(gtp_output("\n# a comment\n \t\r\n7 protocol_version\r\n\tna\x01me # again\n8 "
                       "nonsense\n9 quit\nname\n",
                       parse_rules("go")),
            "=7 2\n\n= Tengen\n\n?8 unknown command\n\n=9 \n\n");
  for (const std::string_view command :
       split("protocol_version name version known_command list_commands quit boardsize clear_board "
             "komi play genmove fixed_handicap place_free_handicap set_free_handicap",
             " "))
    expect_responses("go", {{fmt::format("known_command {}", command), "= true"},
                            {"list_commands", fmt::format(".*{}.*", command)}});
}

TEST(Gtp, PlaysGoWithoutAColumnIAndForEitherColourAtAnyTime) {
  expect_responses("go", {{"play B j9", "="},
                          {"play black H9", "="},
                          {"showboard", "=.*H  J\n 9 [. ]*.X. X  9.*"},
                          {"play white J9", "\\? illegal move"},
                          {"play white I5", "\\? syntax error"},
                          {"play white K5", "\\? illegal move"},
                          {"play red A1", "\\? syntax error"},
                          {"play white", "\\? syntax error"},
                          {"komi 0.5", "="},
                          {"final_score", "= B\\+80.5"},
                          {"play w PASS", "="},
                          {"reg_genmove b", "= pass"},
                          {"genmove b", "= pass"},
                          {"final_score", "= B\\+80.5"},
                          {"reg_genmove w", "= [A-J][1-9]"},
                          {"play w a1", "="},
                          {"final_status_list alive", "= A1 H9 J9"},
                          {"final_status_list dead", "="},
                          {"undo", "="},
                          {"final_score", "= B\\+80.5"},
                          {"boardsize 20", "\\? unacceptable size"},
                          {"boardsize x", "\\? syntax error"},
                          {"boardsize 5", "="},
                          {"undo", "\\? cannot undo"},
                          {"genmove white", "= [A-E][1-5]"}});
}

TEST(Gtp, PlacesTheSpecificationsHandicaps) {
  expect_responses("go:19", {{"fixed_handicap 7", "= D4 Q16 D16 Q4 D10 Q10 K10"},
                             {"fixed_handicap 2", "\\? board not empty"},
                             {"boardsize 8", "="},
                             {"fixed_handicap 5", "\\? invalid number of stones"},
                             {"place_free_handicap 5", "= C3 F6 C6 F3"},
                             {"undo", "\\? cannot undo"},
                             {"clear_board", "="},
                             {"set_free_handicap a1 A1", "\\? bad vertex list"},
                             {"set_free_handicap a1 pass", "\\? bad vertex list"},
                             {"set_free_handicap a1 b2", "="},
                             {"showboard", ".*White to move."},
                             {"boardsize 5", "="},
                             {"place_free_handicap 3", "= C3 A1"}});
}

TEST(Gtp, LoadsARecordUpToAMove) {
  const Scratch scratch;
  scratch.write("a.sgf", "(;GM[1]SZ[5]KM[2];B[cc];W[aa];B[bb])");
  scratch.write("a.txt", "c3");
  // GTP cannot name a file whose path has spaces.
  const std::filesystem::path earlier = std::filesystem::current_path();
  std::filesystem::current_path(scratch / "");
  expect_responses("go", {{"loadsgf a.sgf 2", "="},
                          {"final_score", "= B\\+23"},
                          {"undo", "="},
                          {"komi 1", "="},
                          {"loadsgf a.txt", "="},
                          {"final_score", "= B\\+24"},
                          {"loadsgf b.sgf", "\\? cannot load file"}});
  std::filesystem::current_path(earlier);
}

TEST(Gtp, SuperkoRemembersTheBoardsBeforeAMoveOutOfTurn) {
  expect_responses("go", {{"play b A2", "="},
                          {"play w C1", "="},
                          {"play b B1", "="},
                          {"play w B2", "="},
                          {"play w A1", "="},
                          {"play w pass", "="},
                          {"play b B1", "\\? illegal move"},
                          {"play b E5", "="},
                          {"play b B1", "="}});
}

TEST(Gtp, PlaysOtherGamesAndNeedsNoForcedPass) {
  std::vector<std::pair<std::string, std::string>> othello = {
      {"play black pass", "\\? illegal move"}};
  for (const std::string_view move : split("d3 c3 b3 b2 f5 a3 a1 c1", " "))
    othello.emplace_back(fmt::format("play {} {}", "wb"[othello.size() % 2], move), "=");
  othello.insert(othello.end(),
                 {{"genmove b", "= pass"}, {"undo", "="}, {"play w f6", "="}, {"komi 6.5", "="}});
  expect_responses("othello", othello);
  add_plugin(own_games::kings());
  expect_responses("plugin:kings:4x4", {{"play b a1a2", "="},
                                        {"undo", "="},
                                        {"play b A1 A2", "="},
                                        {"play w a4b3", "\\? illegal move"},
                                        {"genmove w", "= [AD][14][A-D][1-4]"}});
  expect_responses("tictactoe", {{"play b a1", "="},
                                 {"play b b1", "="},
                                 {"final_score", "\\? cannot score"},
                                 {"genmove b", "= C1"},
                                 {"final_score", "= B\\+"}});
}

TEST(GtpClock, NeverRunsOutInMainTimeOrInByoYomi) {
  EXPECT_FALSE(GtpClock().allowance().any());
  GtpClock absolute(10'000, 0, 0);
  double used = 0;
  for (int move = 0; move < 200; ++move) {
    const Limits allowed = absolute.allowance();
    const double time = allowed.most_milliseconds.value_or(allowed.milliseconds.value_or(1e9));
    absolute.spend(time);
    used += time;
  }
  EXPECT_THAT(used, testing::AllOf(testing::Gt(8000), testing::Lt(10'000)));
  GtpClock canadian(0, 10'000, 5);
  EXPECT_EQ(canadian.allowance().milliseconds, 1900);
  canadian.report(1000, 1);
  EXPECT_EQ(canadian.allowance().milliseconds, 800);
  canadian.spend(800);
  EXPECT_EQ(canadian.allowance().milliseconds, 1900);
}

}  // namespace
}  // namespace tengen
