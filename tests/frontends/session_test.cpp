#include "frontends/session/session.h"

#include "frontends/session/database.h"
#include "tests/game/record_texts.h"

namespace tengen {
namespace {

Session game_between(Seat first, Seat second, std::string_view game = "gomoku",
                     std::optional<OpeningRule> rule = {}) {
  return Session::game(Record(parse_rules(game)), {std::move(first), std::move(second)}, rule);
}

Session study_of(std::string_view sgf) {
  return {read_text("a.sgf", sgf).front(), {.is_game = false}};
}

void say_each(Session& session, std::initializer_list<std::string_view> words) {
  for (const std::string_view word : words) session.say(word);
}

TEST(Session, InAGameWhatIsTakenBackStaysAsAVariation) {
  Session session = game_between({}, {.is_person = false});
  session.say("h8");
  EXPECT_THAT(error_of([&] { session.say("a1"); }), HasSubstr("not your turn"));
  session.take_turn(std::array{point("i9")});
  session.undo();
  EXPECT_EQ(session.position().move_count(), 0);
  session.redo();
  EXPECT_EQ(session.position().move_count(), 2);
  session.go_to(session.line()[1]);
  EXPECT_TRUE(session.state().is_paused);
  session.undo();
  session.say("g7");
  EXPECT_FALSE(session.state().is_paused);
  EXPECT_EQ(sgf_body(session.record()), "(;B[gi])(;B[hh];W[ig])");
}

TEST(Session, ResigningAtAnEarlierMoveKeepsTheLaterOnes) {
  Session session = game_between({"Ann"}, {"Bob"});
  say_each(session, {"h8", "i9", "j10"});
  session.go_to(session.line()[1]);
  session.resign();
  EXPECT_EQ(sgf_body(session.record()), "PB[Ann]PW[Bob]RE[B+Resign];B[hh];W[ig];B[jf]");
  EXPECT_EQ(session.describe(), "White resigns. Black wins.");
  session.undo();
  EXPECT_EQ(session.describe(), "White to move.");
  EXPECT_EQ(session.position().move_count(), 3);
}

TEST(Session, ClocksRunFromTheFirstMoveToTheLast) {
  const Seat timed{.time = 10'000, .increment = 2000};
  Session session = game_between(timed, timed, "connect6");
  const auto left = [&](int seat) { return session.state().seats[seat].time_left(); };
  session.spend(3000);
  say_each(session, {"j10", "a1"});
  session.spend(500);
  EXPECT_EQ(std::pair(left(0), left(1)), std::pair(9000.0, 9500.0));
  session.say("a2");
  EXPECT_EQ(left(1), 11'500);
  EXPECT_LT(session.allowance().most_milliseconds, 9000 / 2);
  session.set_paused(true);
  session.spend(1e6);
  session.set_paused(false);
  session.spend(9000);
  EXPECT_EQ(session.describe(), "Black has run out of time. White wins.");
  EXPECT_THAT(sgf_body(session.record()), testing::AllOf(HasSubstr("TM[10]OT[2 fischer]"),
                                                         HasSubstr("RE[W+Time];B[jj]BL[9.0]")));
  session.undo();
  EXPECT_EQ(left(0), 9000);

  Session won = game_between(timed, timed, "tictactoe");
  say_each(won, {"a1", "b1", "a2", "b2", "a3"});
  won.go_to(won.line()[2]);
  EXPECT_FALSE(won.running_clock());
}

TEST(Session, AFallenFlagGetsBackOnlyItsOwnTime) {
  const Seat timed{.time = 10'000};
  Session session = game_between(timed, timed);
  session.spend(1000);
  session.say("h8");
  session.spend(3000);
  session.undo();
  session.spend(20'000);
  session.redo();
  session.undo();
  EXPECT_EQ(session.state().seats[0].time_left(), 9000);
  EXPECT_EQ(session.state().seats[1].time_left(), 7000);
}

TEST(Session, APauseOutlastsUndoJumpsAndAChangeOfPlayer) {
  Session session = game_between({}, {.is_person = false});
  session.say("h8");
  session.take_turn(std::array{point("i9")});
  session.go_to(1);
  EXPECT_TRUE(session.state().is_paused);
  session.go_to(2);
  EXPECT_FALSE(session.state().is_paused);
  session.set_paused(true);
  session.undo();
  session.go_to(1);
  session.redo();
  session.set_seat(1, "Bob", true);
  EXPECT_TRUE(session.state().is_paused);
  session.say("a1");
  EXPECT_FALSE(session.state().is_paused);
}

TEST(Session, AnEnginesStepsAreTakenAllOrNone) {
  Session session = game_between({.is_person = false}, {}, "standard", OpeningRule::Swap2);
  EXPECT_THROW(session.take_words(std::array<std::string, 3>{"h8", "i9", "h8"}), InputError);
  EXPECT_EQ(session.record().tree.size(), 1);
}

TEST(Session, AResultComesBackWithItsLine) {
  for (const std::string_view body :
       {"RE[B+Resign];B[hh](;W[ig])(;W[gg])", "RE[0];B[hh](;W[ig]C[Agreed.])(;W[gg])",
        "RE[Void];B[hh](;W[ig]C[Result: unclear])(;W[gg])"}) {
    Session session = study_of(fmt::format("(;{})", body));
    for (int swaps = 0; swaps < 2; ++swaps) {
      session.go_to(3);
      session.promote();
      EXPECT_EQ(session.record().fact("RE").empty(), swaps == 0);
    }
    EXPECT_EQ(sgf_body(session.record()), body);
    session.go_to(3);
    session.promote();
    session.remove();
    EXPECT_EQ(session.record().fact("RE"), body.substr(3, body.find(']') - 3));
  }
}

TEST(Session, AStoneThatIsTriedAfterAFormerMainLineDoesNotCostItsResult) {
  // The second record already has an end-of-game node.
  for (const std::string_view end : {"", ";XE[1]"}) {
    for (const int back : {1, 2}) {
      Session session = study_of(fmt::format("(;RE[B+R];B[hh](;W[ii];B[jj]{})(;W[bn]))", end));
      session.go_to(session.record().tree.size() - 1);
      session.promote();
      session.go_to(session.record().tree.size() - 1);
      session.say("c3");
      session.go_to(session.line().rbegin()[back]);
      session.promote();
      EXPECT_EQ(sgf_body(session.record()), "RE[B+R];B[hh](;W[ii];B[jj](;XE[1])(;W[cm]))(;W[bn])");
    }
  }
}

TEST(Session, ALineThatFollowsTheGamePastItsEndIsAVariation) {
  Session session = study_of("(;B[hh];W[ig])");
  session.add_line(parse_points("h8 i9 a1", {}), "");
  EXPECT_EQ(sgf_body(session.record()), ";B[hh];W[ig](;XE[1])(;B[ao])");
  EXPECT_EQ(session.state().node, kRoot);
}

TEST(Session, ThePositionBeforeAMoveHasTheStonesThatWereSetUpForIt) {
  for (const std::string_view setup : {";AB[aa]AW[bb];", ";AB[aa]AW[bb]"}) {
    Session session = study_of(fmt::format("(;;B[hh]{}W[ig])", setup));
    for (int times = 0; times < 2; ++times) {
      session.go_before(session.record().main_line().back());
      EXPECT_EQ(session.position().board().occupied(), points("h8 a15 b14"));
      EXPECT_EQ(session.position().to_move(), Color::White);
      EXPECT_EQ(session.record().tree.size(), 4);
    }
  }
}

TEST(Session, NamesAndClocksFollowTheirSeatsThroughASwap) {
  Session session = game_between({"Ann"}, {"Bob"}, "standard", OpeningRule::Swap2);
  EXPECT_THAT(error_of([&] { session.say("h8 i9 j10 black"); }), HasSubstr("a step too many"));
  session.say("h8 i9 j10");
  EXPECT_THAT(session.describe(), HasSubstr("Second player, for now White: choose black or white"));
  session.say("black");
  EXPECT_EQ(session.running_clock(), 0);
  session.say("a1");
  EXPECT_EQ(sgf_body(session.record()),
            "XR[swap2]PB[Bob]PW[Ann]XO[3];B[hh];W[ig];B[jf];XC[black];W[ao]");

  Session again(read_text("a.sgf", write_sgf(session.record())).front(), session.state());
  again.undo();
  again.undo();
  again.say("white");
  EXPECT_EQ(again.record().fact("PB"), "Ann");
  EXPECT_EQ(again.rematch().record().fact("PB"), "Bob");
  EXPECT_NE(again.rematch().opening(), nullptr);
}

TEST(Session, WhatIsTriedAfterAGamesEndDoesNotBecomeTheGame) {
  Session session = study_of("(;RE[W+Resign];B[hh];XC[black];W[ig])");
  say_each(session, {"h8", "i9", "a1"});
  session.go_to(session.record().main_line().back());
  session.say("b2");
  EXPECT_EQ(sgf_body(session.record()),
            "RE[W+Resign];B[hh];XC[black];W[ig](;XE[1])(;B[ao])(;B[bn])");
  session.promote();
  EXPECT_EQ(sgf_body(session.record()),
            ";B[hh];XC[black];W[ig](;B[bn])(;XE[1]C[Result: W+Resign])(;B[ao])");
  session.add_line(parse_points("c3", {}), "x");
  EXPECT_EQ(session.record().move_count, 3);
}

TEST(Session, TwoPassesDrawAndATurnPlayedAgainEarnsNoTime) {
  const Seat timed{.time = 1000, .increment = 1000};
  Session session = game_between(timed, timed, "renju");
  session.say("h8");
  session.undo();
  session.say("h7");
  EXPECT_EQ(session.state().seats[0].time_left(), 2000);
  session.pass();
  session.pass();
  EXPECT_EQ(session.describe(), "Both have passed: a draw.");
}

TEST(Session, AStudyGrowsVariationsAndRemembersTheLineOnShow) {
  Session session = study_of("(;RE[B+Resign];B[hh];W[ig])");
  say_each(session, {"h8", "g7", "a1"});
  session.set_comment(session.state().node, "why]");
  session.toggle_mark(point("b2"), "triangle");
  session.go_to(kRoot);
  EXPECT_EQ(session.line().size(), 4U);
  session.pass();
  session.remove();
  EXPECT_EQ(sgf_body(session.record()), "RE[B+Resign];B[hh](;W[ig])(;W[gi];B[ao]C[why\\]]TR[bn])");
  session.go_to(3);
  session.promote();
  EXPECT_EQ(to_string(session.record().moves()), "h8g7a1");
  session.add_line(parse_points("c3 d4", {}), "It wins.");
  EXPECT_EQ(session.position().move_count(), 2);
  EXPECT_EQ(session.line().size(), 5U);
  EXPECT_THAT(sgf_body(session.record()), HasSubstr("(;B[cm]C[It wins.];W[dl])"));
}

TEST(Session, AnImpossibleVariationThatIsPromotedStillOpens) {
  Session session = study_of("(;B[hh](;W[ig])(;W[hh];W[aa]))");
  session.go_to(4);
  session.promote();
  const Record again = read_text("a.sgf", write_sgf(session.record())).front();
  EXPECT_EQ(again.position.board().stones(Color::White), points("h8 a15"));
  EXPECT_EQ(again.tree.size(), 5);
}

TEST(Session, OtherRulesAreRefusedIfTheGameCannotHaveHadThem) {
  Session session =
      study_of("(;RU[1];B[aa];W[ac];B[ba];W[cc];B[ca];W[ec];B[ea];W[gc];B[fa];W[ic];B[da];W[kc])");
  EXPECT_THAT(error_of([&] { session.change_rules(Rules()); }), HasSubstr("after the end"));
  session.change_rules(parse_rules("renju"));
  EXPECT_THAT(write_sgf(session.record()), HasSubstr("RU[4]"));
}

TEST(Database, CountsGamesUnderSymmetryAndInAnyOrder) {
  Database database;
  for (const Record& game : read_text("a.sgf",
                                      "(;RE[B+];B[hh];W[ig];B[jj];W[gg])"
                                      "(;RE[W+];B[hh];W[gg];B[fj];W[ig])"
                                      "(;RE[0];B[jj];W[ig];B[hh];W[aa])"
                                      "(;B[hh];W[hg])(;RU[4];B[hh];W[ig])(;AB[hh];W[ig])")) {
    database.add(game);
  }
  const auto explored = [&](std::string_view moves) {
    const Database::Findings found = database.explore(after("gomoku", moves));
    std::string text = std::to_string(found.games.size());
    for (const auto& [move, results] : found.moves)
      text += fmt::format(" {}:{}{}{}{}", to_string(move), results[1], results[3], results[2],
                          results[0]);
    return text;
  };
  EXPECT_EQ(explored("h8"), "3 i9:1010 h9:0001");
  EXPECT_EQ(explored("h8i9j6"), "3 g9:1010 a15:0100");
  EXPECT_EQ(explored("h8g7f10"), "3 i7:1010 o1:0100");
  EXPECT_EQ(explored("a1"), "0");
  EXPECT_EQ(database.record(2).result(), Result::Draw);
}

}  // namespace
}  // namespace tengen
