#include "players/clock.h"

#include <fmt/format.h>

#include "players/entrant.h"

namespace tengen {
namespace {

// For the moments in which the system runs something else.
constexpr double kMostReserve = 500;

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
    const double allowance = turn_allowance(clock_.left - reserve, clock_.increment);
    limits.milliseconds = std::min(limits.milliseconds.value_or(allowance), allowance);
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

double turn_allowance(double spare, double increment) {
  // The increment comes only after the turn.
  return std::max(0.0, std::min(spare / 16 + 0.75 * increment, spare / 2));
}

std::unique_ptr<Player> on_clock(std::unique_ptr<Player> player, const ClockReading& start,
                                 Pacing pacing) {
  return std::make_unique<ClockedPlayer>(std::move(player), start, pacing);
}

}  // namespace tengen
