// The interface of anything that chooses turns: nets, classic engines and outside programs.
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
  // The Fischer increment, which is added after each turn.
  double increment = 0;
};

// The limits of one turn's search, which ends at whichever it reaches first.
struct Limits {
  std::optional<double> milliseconds{};
  std::optional<std::int64_t> nodes{};
  std::optional<int> depth{};
  // The game clock, for a player that manages its own time. It is not a limit by itself.
  std::optional<ClockReading> clock{};
  // The hard time limit. If it is set, `milliseconds` is only a soft limit, an even share of the
  // clock, and a player with time management may take less or more.
  std::optional<double> most_milliseconds{};
  // Only a player with `can_focus` obeys this. It must allow at least one first stone.
  Focus focus{};

  bool any() const { return milliseconds || nodes || depth; }
  // Adds a fixed time per turn. If that is below the soft limit, time management is turned off.
  void cap_time(double cap) {
    if (most_milliseconds) most_milliseconds = std::min(*most_milliseconds, cap);
    if (milliseconds && *milliseconds < cap) return;
    milliseconds = cap;
    most_milliseconds.reset();
  }
};

// A root move. Its value and proof are for the side to move at the root.
struct Candidate {
  Point move;
  std::int64_t visits = 0;
  float prior = 0;
  float value = 0;
  Proof proof{};
  // The principal variation, starting with `move`.
  std::vector<Point> line{};
  // The move's MultiPV rank, from 1, or 0 if it has none.
  int multipv = 0;
  // Only `perfect` gives these: the chances of a win, a draw and a loss under random play.
  std::optional<std::array<float, 3>> random_chances{};
};

// Why a search stopped. `Proof` also covers a forced move.
enum class Ending : std::uint8_t { Time, Nodes, Proof, Depth };

struct Decision {
  // The remaining stones of the turn, or fewer if they end the game.
  std::vector<Point> turn{};
  // The value is from -1 to 1, and absent if the player does not evaluate positions.
  std::optional<float> value{};
  Proof proof{};
  std::int64_t nodes = 0;
  // The root moves for the first stone, best first.
  std::vector<Candidate> candidates{};
  // Only a net gives this: the prior of each root move for the first stone.
  std::vector<std::pair<Point, float>> policy{};
  // Not every player reports this.
  std::optional<Ending> stopped_by{};
};

class Player {
 public:
  virtual ~Player() = default;
  // Forgets earlier games. Equal seeds give equal play, unless time is a limit.
  virtual void new_game(std::uint64_t seed) = 0;
  // Does slow preparation that must not count as thinking time, such as starting a program. Calling
  // it before `decide` is optional.
  virtual void get_ready(const std::stop_token& /*stop*/) {}
  virtual bool can_focus() const { return false; }
  // The game must not be over. A stop request still gets a legal turn.
  virtual Decision decide(const Position& position, const Limits& limits,
                          const std::stop_token& stop) = 0;
  // Thinks while the opponent is to move, until it is stopped or has nothing to gain.
  virtual void ponder(const Position& /*position*/, const std::stop_token& /*stop*/) {}

  // During a long search, `decide` may call this on the caller's thread with its best decision so
  // far, whose turn may lack its second stone.
  std::function<void(const Decision&)> on_progress;
};

// The time and nodes that a search may use, counted from the budget's construction.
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
  // A copy that also ends when `stop` is requested.
  Budget or_until(std::stop_token stop) const {
    Budget either = *this;
    either.other_stop_ = std::move(stop);
    return either;
  }
  // A copy that runs up to the hard time limit.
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
