// Anything that chooses turns: nets, classic engines, outside programs.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <vector>

#include "search/focus.h"
#include "search/proof.h"
#include "support/stopwatch.h"

namespace tengen {

// A clock for the whole game, in milliseconds.
struct ClockReading {
  double total = 0;
  double left = 0;
  // Added after each turn.
  double increment = 0;
};

// For one turn. Thinking ends at whichever is reached first.
struct Limits {
  std::optional<double> milliseconds{};
  std::optional<std::int64_t> nodes{};
  std::optional<int> depth{};
  // News for a player that paces itself. It is no limit by itself.
  std::optional<ClockReading> clock{};
  // With this, `milliseconds` is only an even share of a clock. A player that can tell how much a
  // position needs may take less, or more up to this.
  std::optional<double> most_milliseconds{};
  // Only for a player that can focus. It must leave a first stone.
  Focus focus{};

  bool any() const { return milliseconds || nodes || depth; }
  // Adds a limit for the turn. Where that is the tighter, there is no clock's time to save.
  void cap_time(double cap) {
    if (most_milliseconds) most_milliseconds = std::min(*most_milliseconds, cap);
    if (milliseconds && *milliseconds < cap) return;
    milliseconds = cap;
    most_milliseconds.reset();
  }
};

// Values and proofs here are for the side to move in the position that was asked about.
struct Candidate {
  Point move;
  std::int64_t visits = 0;
  float prior = 0;
  float value = 0;
  Proof proof{};
  // The expected stones, starting with `move`.
  std::vector<Point> line{};
  // From 1 if it is one of several lines (MultiPV), and otherwise 0.
  int multipv = 0;
  // From `perfect` only: of a win, a draw and a loss, if both sides then play at random.
  std::optional<std::array<float, 3>> random_chances{};
};

// What ended a search. A proof may also be that no other move is worth playing.
enum class Ending : std::uint8_t { Time, Nodes, Proof, Depth };

struct Decision {
  // The rest of the turn. It is shorter than that only if it ends the game.
  std::vector<Point> turn{};
  // From -1 to 1; absent if the player does not judge positions.
  std::optional<float> value{};
  Proof proof{};
  std::int64_t nodes = 0;
  // For the first stone, best first.
  std::vector<Candidate> candidates{};
  // From a net only: its probability for each move that it considers for the first stone.
  std::vector<std::pair<Point, float>> policy{};
  // Not every player says.
  std::optional<Ending> stopped_by{};
};

class Player {
 public:
  virtual ~Player() = default;
  // Forgets earlier games. Equal seeds give equal play, unless time is a limit.
  virtual void new_game(std::uint64_t seed) = 0;
  // Slow preparation that is not to count as thinking, such as starting a program.
  // Calling it before `decide` is optional.
  virtual void get_ready(const std::stop_token& /*stop*/) {}
  virtual bool can_focus() const { return false; }
  // The game must not be over. A stop request still gets a legal turn.
  virtual Decision decide(const Position& position, const Limits& limits,
                          const std::stop_token& stop) = 0;
  // Thinks while the opponent is to move, until it is stopped or has nothing to gain.
  virtual void ponder(const Position& /*position*/, const std::stop_token& /*stop*/) {}

  // A player that thinks for long may call this from within `decide`, on the caller's thread, with
  // its opinion so far. That one's turn may lack its second stone.
  std::function<void(const Decision&)> on_progress;
};

// The clock and node allowance of a search that starts now.
class Budget {
 public:
  Budget(const Limits& limits, std::stop_token stop) : limits_(limits), stop_(std::move(stop)) {}

  const Limits& limits() const { return limits_; }
  double milliseconds() const { return stopwatch_.milliseconds(); }
  bool out_of_nodes(std::int64_t nodes) const { return limits_.nodes && nodes >= *limits_.nodes; }
  bool out_of_time() const {
    return stop_.stop_requested() || other_stop_.stop_requested() ||
           (limits_.milliseconds && stopwatch_.milliseconds() >= *limits_.milliseconds);
  }
  bool spent(std::int64_t nodes) const { return out_of_nodes(nodes) || out_of_time(); }

  Budget with_nodes(std::int64_t nodes) const {
    Budget limited = *this;
    limited.limits_.nodes = nodes;
    return limited;
  }
  // One that also ends with another request to stop.
  Budget or_until(std::stop_token stop) const {
    Budget either = *this;
    either.other_stop_ = std::move(stop);
    return either;
  }
  // With the most time that the limits allow.
  Budget stretched() const {
    Budget longer = *this;
    if (limits_.most_milliseconds) longer.limits_.milliseconds = limits_.most_milliseconds;
    return longer;
  }
  // The part of this budget that ends `milliseconds` from now at the latest.
  Budget next(double milliseconds) const {
    Budget part = *this;
    const double end = stopwatch_.milliseconds() + milliseconds;
    part.limits_.milliseconds = std::min(limits_.milliseconds.value_or(end), end);
    return part;
  }
  // The first `fraction` of this budget, on the same clock.
  Budget share(double fraction) const {
    Budget part = *this;
    if (limits_.milliseconds) part.limits_.milliseconds = *limits_.milliseconds * fraction;
    if (limits_.most_milliseconds)
      part.limits_.most_milliseconds = *limits_.most_milliseconds * fraction;
    if (limits_.nodes) {
      part.limits_.nodes =
          static_cast<std::int64_t>(static_cast<double>(*limits_.nodes) * fraction);
    }
    return part;
  }

 private:
  Limits limits_;
  std::stop_token stop_;
  std::stop_token other_stop_;
  Stopwatch stopwatch_;
};

}  // namespace tengen
