// What the players of all protocols share: an engine's process, its restarts and its time.
#pragma once

#include <utility>

#include "arena/players/entrant.h"
#include "arena/players/outside/child_process.h"
#include "arena/players/outside/outside_player.h"
#include "support/error.h"

namespace tengen {

class ProtocolPlayer : public Player {
 public:
  ProtocolPlayer(OutsideEngine engine, const Rules& rules, std::string quit_command)
      : engine_(std::move(engine)), rules_(rules), quit_command_(std::move(quit_command)) {}

  void new_game(std::uint64_t /*seed*/) override { ready_ = false; }

  void get_ready(const std::stop_token& stop) override {
    if (process_) wait_until_listening(*process_, stop);
    if (ready_) return;
    if (process_ && can_restart_) can_restart_ = restarts(*process_, stop);
    if (!process_ || !can_restart_) {
      process_.reset();
      start(process_.emplace(engine_.program, engine_.arguments, quit_command_), stop);
    }
    ready_ = true;
  }

  Decision decide(const Position& position, const Limits& limits,
                  const std::stop_token& stop) override {
    ready_ = ready_ && can_follow(position);
    get_ready(stop);
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access)
    return {.turn = ask_turn(*process_, position, limits, stop)};
  }

 protected:
  static constexpr double kStartMilliseconds = 10'000;
  static constexpr double kToleranceMilliseconds = 3'000;
  static constexpr double kUntimedMilliseconds = 300'000;

  template <class Parse>
  static auto legal(const Parse& parse) {
    try {
      return parse();
    } catch (const InputError& error) {
      throw Forfeit(fmt::format("gave an illegal move: {}", error.what()));
    }
  }

  const OutsideEngine& engine() const { return engine_; }
  const Rules& rules() const { return rules_; }

  // How long to wait for a move, or nothing if no time is set.
  std::optional<double> move_timeout(const Limits& limits) const {
    std::optional<double> timeout = engine_.timeout_milliseconds;
    if (!timeout && limits.milliseconds) timeout = *limits.milliseconds + kToleranceMilliseconds;
    if (!limits.clock) return timeout;
    return std::min(timeout.value_or(limits.clock->left), limits.clock->left);
  }

 private:
  virtual void wait_until_listening(ChildProcess& /*process*/, const std::stop_token& /*stop*/) {}
  // `start` begins a game in a new process, and `restart` in one that has already played.
  virtual void start(ChildProcess& process, const std::stop_token& stop) = 0;
  virtual void restart(ChildProcess& process, const std::stop_token& stop) { start(process, stop); }
  // Whether it can be asked about this position without beginning a new game.
  virtual bool can_follow(const Position& /*position*/) const { return true; }
  virtual std::vector<Point> ask_turn(ChildProcess& process, const Position& position,
                                      const Limits& limits, const std::stop_token& stop) = 0;

  // Some engines exit after a game, or cannot begin another.
  bool restarts(ChildProcess& process, const std::stop_token& stop) {
    try {
      restart(process, stop);
      return true;
    } catch (const Forfeit&) {
      return false;
    }
  }

  OutsideEngine engine_;
  Rules rules_;
  std::string quit_command_;
  std::optional<ChildProcess> process_;
  bool ready_ = false;
  bool can_restart_ = true;
};

}  // namespace tengen
