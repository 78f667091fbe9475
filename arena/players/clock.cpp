#include "arena/players/clock.h"

#include <fmt/format.h>

#include "arena/players/entrant.h"

namespace tengen {
namespace {

// Up to this much time is held back for scheduling delays.
constexpr double kMostReserve = 500;
// One turn may take at most this many times its normal share, however unstable its search is.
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
      // An external engine that is silent until its clock runs out has lost on time, not hung.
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
    return within_allowance(limits, turn_allowance(clock_.left - reserve, clock_.increment));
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

Limits within_allowance(Limits limits, Limits allowance) {
  if (!allowance.milliseconds) return limits;
  if (limits.milliseconds) allowance.cap_time(*limits.milliseconds);
  limits.milliseconds = allowance.milliseconds;
  limits.most_milliseconds = allowance.most_milliseconds;
  return limits;
}

std::unique_ptr<Player> on_clock(std::unique_ptr<Player> player, const ClockReading& start,
                                 Pacing pacing) {
  return std::make_unique<ClockedPlayer>(std::move(player), start, pacing);
}

}  // namespace tengen
