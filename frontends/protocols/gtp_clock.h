// Decides how long to think under GTP's time: main time, and then Canadian byo-yomi.
#pragma once

#include <algorithm>

#include "arena/players/clock.h"

namespace tengen {

// One side's clock. All times are in milliseconds.
class GtpClock {
 public:
  // By default there is no limit, which the protocol writes as a period with no stones.
  GtpClock() : GtpClock(0, 1, 0) {}
  GtpClock(double main, double period, int stones) : main_(main), period_(period), stones_(stones) {
    restart();
  }

  void restart() {
    report(main_, 0);
    spend(0);
  }
  // During the main time, `stones` is 0.
  void report(double left, int stones) {
    left_ = left;
    stones_left_ = stones;
  }
  void spend(double time) {
    left_ -= time;
    if (stones_left_ > 0 ? --stones_left_ == 0 : left_ <= 0 && has_periods())
      report(period_, stones_);
  }

  // The limits are empty if the controller has set none.
  Limits allowance() const {
    if (stones_left_ > 0) return {share(left_, stones_left_)};
    if (period_ > 0 && stones_ == 0) return {};
    Limits allowed = turn_allowance(left_ - kReserve, 0);
    if (has_periods() && allowed.milliseconds < share(period_, stones_))
      return {share(period_, stones_)};
    return allowed;
  }

 private:
  // This is enough time to answer at once for the rest of the game.
  static constexpr double kReserve = 500;

  static double share(double time, int stones) {
    return std::max(time - std::min(kReserve, time / 5), 0.0) / stones;
  }
  bool has_periods() const { return period_ > 0 && stones_ > 0; }

  double main_;
  double period_;
  int stones_;
  double left_ = 0;
  int stones_left_ = 0;
};

}  // namespace tengen
