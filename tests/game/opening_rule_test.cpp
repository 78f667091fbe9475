#include "game/opening_rule.h"

#include "support/text.h"
#include "tests/helpers/helpers.h"

namespace tengen {
namespace {

Opening opening_after(std::string_view rule, std::string_view words) {
  Opening opening(parse_opening_rule(rule), parse_rules("renju"));
  for (const std::string_view word : split(words, " ")) opening.take(word);
  return opening;
}

// The seat of each step, and then the seat that has Black.
std::string seats_of(std::string_view rule, std::string_view words) {
  Opening opening = opening_after(rule, "");
  std::string seats;
  for (const std::string_view word : split(words, " ")) {
    seats += std::to_string(opening.seat() + 1);
    opening.take(word);
  }
  EXPECT_TRUE(opening.is_done()) << words;
  return fmt::format("{} {}", seats, opening.seat_of(Color::Black) + 1);
}

TEST(OpeningRules, EachStepIsTheRightSeats) {
  EXPECT_EQ(seats_of("pro", "h8 a1 k8"), "121 1");
  EXPECT_EQ(seats_of("Swap2", "a1 b2 o15 WHITE"), "1112 1");
  EXPECT_EQ(seats_of("swap2", "a1 b2 o15 black"), "1112 2");
  EXPECT_EQ(seats_of("swap2", "a1 b2 o15 add c3 d4 white"), "1112221 2");
  EXPECT_EQ(seats_of("rif", "h8 i9 j6 white a1 g7 g8 g7"), "11122112 1");
  EXPECT_EQ(seats_of("rif", "h8 i9 j6 black a1 g7 g8 g7"), "11121221 2");
  EXPECT_EQ(seats_of("Soosyrv-8", "h8 i9 j6 black a1 3 white g7 g8 g9 g8"), "11121121112 1");
  EXPECT_EQ(seats_of("taraguchi10", "h8 black i9 black j6 white k5 white l4 black"),
            "1212211212 2");
  EXPECT_EQ(seats_of("taraguchi10",
                     "h8 white i9 black j6 white k5 offer a1 a2 a3 a4 a5 a6 a7 a8 a9 b1 a5"),
            "1221122111111111112 1");
}

TEST(OpeningRules, StonesKeepToTheirSquares) {
  const auto room = [](std::string_view rule, std::string_view words) {
    return opening_after(rule, words).points().size();
  };
  EXPECT_EQ(room("swap2", ""), 225);
  for (const char* const rule : {"pro", "rif", "soosyrv8", "taraguchi10"})
    EXPECT_EQ(opening_after(rule, "").points(), points("h8"));
  EXPECT_EQ(room("pro", "h8 i9"), 225 - 25);
  EXPECT_EQ(room("rif", "h8"), 8);
  EXPECT_EQ(room("soosyrv8", "h8 i9"), 23);
  EXPECT_EQ(room("soosyrv8", "h8 i9 j6 white"), 222);
  EXPECT_EQ(room("taraguchi10", "h8 white i9 black j6 white"), 49 - 3);
  EXPECT_EQ(room("taraguchi10", "h8 white i9 black j6 white k5 black"), 81 - 4);
  EXPECT_THAT(error_of([] { opening_after("pro", "h8 i9 j10"); }),
              HasSubstr("outside the central 5x5"));
  EXPECT_THAT(error_of([] { opening_after("rif", "h8 i9 j6 add"); }), HasSubstr("black, white"));
  EXPECT_THAT(error_of([] { Opening(OpeningRule::Rif, parse_rules("connect6")).rule(); }),
              HasSubstr("five in a row"));
}

TEST(OpeningRules, OffersMayNotBeSymmetricalAboutAnyAxis) {
  // The four stones are symmetrical about the h file, and about the line between rows 7 and 8.
  const Opening opening = opening_after("rif", "h8 h9 h7 white h6 g8");
  EXPECT_EQ(opening.position().legal_moves() - opening.points(), points("g8 i8 g7 i7"));
  EXPECT_EQ(symmetric_points(after("renju", "h8i9j6a1").board(), point("g8")), points("g8"));
}

TEST(Renju, ARefusalNamesTheFoul) {
  const auto reason = [](std::string_view moves) {
    return why_illegal(after("renju", moves), point("h8"));
  };
  EXPECT_THAT(reason("g8a1i8a3h7a5h9a7"), HasSubstr("a double three"));
  EXPECT_THAT(reason("e8a1f8a3g8a5h5a7h6a9h7a11"), HasSubstr("a double four"));
  EXPECT_THAT(reason("e8a1f8a3g8a5i8a7j8a9"), HasSubstr("an overline"));
}

}  // namespace
}  // namespace tengen
