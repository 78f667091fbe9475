#include "arena/players/clock.h"

#include <fmt/format.h>

#include "arena/players/entrant.h"

namespace tengen {
namespace {

// For the moments in which the system runs something else.
constexpr double kMostReserve = 500;
// For one turn, however unsettled.
constexpr double kMostShares = 4;

class ClockedPlayer final : public Player {
 public:
  ClockedPlayer(std::unique_ptr<Player> player, const ClockReading& start, Pacing pacing)
      : player_(std::move(player)), clock_(start), pacing_(pacing) {}

  void new_game(std::uint64_t seed) override {
    clock_.left = clock_.total;
    player_->new_game(seed);
  }
  void get_ready(const std::stop_token& stop) override { player_->get_ready(stop); }

  Decision decide(const Position& position, const Limits& limits,
                  const std::stop_token& stop) override {
    get_ready(stop);
    player_->on_progress = on_progress;
    const Stopwatch thinking;
    Decision decision;
    try {
      decision = player_->decide(position, with_clock(limits), stop);
    } catch (const Forfeit&) {
      // An outside engine is given up when its time ends, which is no hang.
      check_flag(thinking.milliseconds());
      throw;
    }
    const double spent = thinking.milliseconds();
    check_flag(spent);
    clock_.left += clock_.increment - spent;
    return decision;
  }

 private:
  Limits with_clock(Limits limits) const {
    limits.clock = clock_;
    if (pacing_ == Pacing::ByItself) return limits;
    const double reserve = std::min(kMostReserve, clock_.total / 3);
    Limits allowed = turn_allowance(clock_.left - reserve, clock_.increment);
    if (limits.milliseconds) allowed.cap_time(*limits.milliseconds);
    limits.milliseconds = allowed.milliseconds;
    limits.most_milliseconds = allowed.most_milliseconds;
    return limits;
  }

  void check_flag(double spent) const {
    if (spent <= clock_.left) return;
    throw Forfeit(
        fmt::format("ran out of time: {:.0f} ms for a turn, with {:.0f} left", spent, clock_.left));
  }

  std::unique_ptr<Player> player_;
  ClockReading clock_;
  Pacing pacing_;
};

}  // namespace

Limits turn_allowance(double spare, double increment) {
  // The increment comes only after the turn.
  const double most = std::max(spare, 0.0) / 2;
  const double share = std::clamp(spare / 16 + 0.75 * increment, 0.0, most);
  return {.milliseconds = share, .most_milliseconds = std::min(kMostShares * share, most)};
}

std::unique_ptr<Player> on_clock(std::unique_ptr<Player> player, const ClockReading& start,
                                 Pacing pacing) {
  return std::make_unique<ClockedPlayer>(std::move(player), start, pacing);
}

}  // namespace tengen
