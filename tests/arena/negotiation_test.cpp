#include "arena/players/negotiation.h"

#include "arena/openings/listed_openings.h"
#include "arena/players/roster.h"
#include "arena/tournament.h"
#include "support/text.h"
#include "tests/game/referee.h"
#include "tests/helpers/helpers.h"

namespace tengen {
namespace {

std::vector<std::string> engines_words(std::string_view rule, std::string_view game,
                                       std::string_view so_far) {
  const Rules rules = parse_rules(game);
  Opening opening(parse_opening_rule(rule), rules);
  for (const std::string_view word : split(so_far, " ")) opening.take(word);
  const Entrant engine = make_entrant(parse_player("net,nodes=20"), rules, {});
  return negotiate(opening, *engine.make_negotiator(), engine.opening_limits, 1, {});
}

TEST(Negotiation, TakesTheBetterSideAndPicksTheWorstOffer) {
  EXPECT_THAT(engines_words("swap2", "standard", "h8 a1 i8"), ElementsAre("black"));
  EXPECT_THAT(engines_words("swap2", "standard", "a1 h8 o1 add i8 a15"), ElementsAre("white"));
  EXPECT_THAT(engines_words("rif", "renju", "h8 h9 i9 white g7 i8 a1"), ElementsAre("a1"));
  EXPECT_THAT(engines_words("taraguchi10", "renju", "h8 white h9 black i9 white e5"),
              ElementsAre("offer"));
}

TEST(Negotiation, Swap2sStonesLeaveTheGameEven) {
  Position position(parse_rules("standard"));
  for (const std::string& word : engines_words("swap2", "standard", "")) position.play(point(word));
  ASSERT_EQ(position.move_count(), 3);
  const Entrant judge = make_entrant(parse_player("net,nodes=300"), position.rules(), {});
  EXPECT_NEAR(judge.make()->decide(position, judge.limits, {}).value.value_or(1), 0, 0.3);
}

TEST(Negotiation, InRenjuANetOpensInTheCentre) {
  for (const char* const game : {"renju", "renju:20"}) {
    const Position empty(parse_rules(game));
    const Entrant net = make_entrant(parse_player("net,nodes=50"), empty.rules(), {});
    EXPECT_THAT(net.make()->decide(empty, net.limits, {}).turn,
                ElementsAre(empty.rules().centre()));
  }
}

TEST(Negotiation, MatchesUnderEachRuleAreLegalAndCreditTheRightPlayer) {
  const Rules rules = parse_rules("renju");
  for (const std::string_view name : kOpeningRuleNames) {
    Tournament match{.entrants = {make_entrant(parse_player("net,nodes=4"), rules, {}),
                                  make_entrant(parse_player("random,ms=0"), rules, {})},
                     .pairings = {{0, 1}},
                     .games_per_pairing = 2,
                     .opening_rule = parse_opening_rule(name)};
    Openings empty(listed_openings(rules, {MoveList()}));
    for (const PlayedGame& game : play_tournament(match, empty, {})) {
      EXPECT_EQ(game.loser(), 1) << name;
      EXPECT_EQ(game.entrants[index_of(game.first_seat)], game.number) << name;
      Referee referee(rules);
      for (const Point move : game.moves) {
        ASSERT_TRUE(referee.open_points().contains(move));
        referee.play(move);
      }
      EXPECT_EQ(referee.result(), game.result);
    }
  }
}

}  // namespace
}  // namespace tengen
