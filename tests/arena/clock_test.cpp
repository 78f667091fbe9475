#include "arena/players/clock.h"

#include <thread>

#include "tests/helpers/match.h"

namespace tengen {
namespace {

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

}  // namespace
}  // namespace tengen
