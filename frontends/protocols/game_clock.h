// Decides how long to think, from a Gomocup manager's limits on the turn and on the whole game.
#pragma once

#include <algorithm>
#include <optional>

#include "arena/players/clock.h"

namespace tengen {

// All times are in milliseconds.
class GameClock {
 public:
  // 0 is "move at once".
  void set_turn_limit(double limit) { turn_limit_ = limit; }
  // 0 is no limit.
  void set_game_limit(double limit) { game_limit_ = limit; }
  void set_increment(double increment) { increment_ = increment; }
  void set_time_left(double left) {
    reported_left_ = left;
    is_report_new_ = true;
  }

  void new_game() {
    // A report that no move has followed yet is about the game to come.
    if (!is_report_new_) reported_left_.reset();
    used_ = 0;
  }
  void spend(double time) {
    used_ += time;
    is_report_new_ = false;
    if (reported_left_ && *reported_left_ < kNoClock) *reported_left_ -= time;
  }

  // Returns the next turn's time limits, which are empty if the manager has set none.
  Limits allowance() const {
    Limits allowed;
    const double left = reported_left_.value_or(game_limit_ ? *game_limit_ - used_ : kNoClock);
    if (game_limit_ != 0.0 && left < kNoClock)
      allowed = turn_allowance(left - kReserve, increment_);
    const double turn =
        turn_limit_ ? *turn_limit_ - std::clamp(0.1 * *turn_limit_, 10.0, 200.0) : kNoClock;
    if (turn < kNoClock) allowed.cap_time(std::max(turn, 0.0));
    return allowed;
  }

 private:
  // This is enough time to answer at once for the rest of the longest game.
  static constexpr double kReserve = 500;

  std::optional<double> turn_limit_;
  std::optional<double> game_limit_;
  std::optional<double> reported_left_;
  bool is_report_new_ = false;
  double increment_ = 0;
  double used_ = 0;
};

}  // namespace tengen
