#include "trainer/storage/metrics_outline.h"

#include "tests/helpers/helpers.h"

namespace tengen {
namespace {

// Each line's policy loss is its generation.
std::string metrics_lines(int generations, int rating_every) {
  std::string text;
  for (int generation = 1; generation <= generations; ++generation) {
    Metrics line{.generation = generation,
                 .games = 10LL * generation,
                 .losses = {{"policy", 1.0 * generation}}};
    if (generation % rating_every == 0) line.gain = Rating{1.0 * generation, 0, 1e6};
    text += to_json(line) + "\r\n";
  }
  return text;
}

TEST(MetricsOutline, OfAShortRunIsAllItsIntactLines) {
  const Scratch scratch;
  const auto file =
      scratch.write("m", "?\n" + metrics_lines(5, 2) + "{\"generation\":6,\"elo\"\n{");
  const auto number = [](int generation) {
    return testing::Field(&Metrics::generation, generation);
  };
  const MetricsOutline outline = outline_metrics(file, 10);
  EXPECT_THAT(outline.points, ElementsAre(number(1), number(2), number(3), number(4), number(5)));
  EXPECT_THAT(outline.rated, ElementsAre(number(2), number(4)));
  EXPECT_THAT(newest_metrics(file), ElementsAre(number(4), number(5)));
  EXPECT_THAT(newest_metrics(scratch / "missing"), ElementsAre());
}

TEST(Metrics, TheHeadsKeepTheirOrderWhenALineIsReadBack) {
  const std::string line = to_json({.losses = {{"policy", 1}, {"value", 2}, {"margin", 3}}});
  EXPECT_EQ(to_json(parse_metrics(line)), line);
}

TEST(MetricsOutline, OfALongRunIsEvenlySpreadAndEndsWithItsLastLine) {
  const MetricsOutline outline = outline_metrics(Scratch().write("m", metrics_lines(1000, 1)), 10);
  ASSERT_EQ(outline.points.size(), 10U);
  EXPECT_EQ(outline.points[2].games, 3000);
  EXPECT_EQ(outline.points[2].loss_of("policy"), (285 + 300) / 2.0);
  ASSERT_EQ(outline.rated.size(), 32U);
  for (int generation = 1000 - 31 * 32; const Metrics& line : outline.rated)
    EXPECT_EQ(line.generation, std::exchange(generation, generation + 32));
}

}  // namespace
}  // namespace tengen
