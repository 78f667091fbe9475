// The player behind a protocol. A manager may change the rules and the memory at any time, so the
// player is built on demand, and a net's tables in the background.
#pragma once

#include <future>
#include <thread>

#include "arena/players/roster.h"
#include "support/control_groups.h"

namespace tengen {

class Engine {
 public:
  // The time per turn if nobody sets a limit.
  static constexpr double kDefaultMilliseconds = 1000;

  Engine(PlayerSpec spec, PlayerContext context)
      : spec_(std::move(spec)), context_(std::move(context)) {}

  // The limit is for the whole process, and 0 means none.
  void limit_memory(std::size_t bytes) { max_bytes_ = std::min(bytes, usable_memory_); }
  void use_threads(int threads) { spec_.threads = threads; }
  // Starts building the net's tables for these rules, unless they exist.
  void prepare(const Rules& rules);
  // Calls `prepare`, and waits at most this long for the tables.
  void wait_until_ready(const Rules& rules, double milliseconds);
  void new_game();
  // A pondering engine keeps searching after each turn, until the next request.
  void set_pondering(bool ponders);

  // Searches within the tighter of `limits` and the player's own; the time to build the player
  // counts. If a net cannot be ready in time, or does not fit in the memory, alpha-beta or UCT
  // plays instead. A player that cannot play the position's rules is an InputError.
  Decision decide(const Position& position, const Limits& limits, const std::stop_token& stop,
                  const std::function<void(const Decision&)>& on_progress = {});
  // Combines `limits` with the player's own, adding the default time if there is no time or nodes.
  Limits tightened(const Limits& limits) const;

 private:
  using Tables = std::shared_future<EvaluatorFactory>;

  std::size_t search_bytes() const;
  bool needs_fallback(const Rules& rules, const Limits& limits) const;
  // Returns null if the system has no memory for it.
  Player* player_for(const Rules& rules);
  std::unique_ptr<Player> largest_player(const Rules& rules) const;
  void drop_player();
  void ponder_after(Position position, const Decision& decision);
  void stop_pondering() { pondering_ = {}; }

  PlayerSpec spec_;
  PlayerContext context_;
  std::size_t usable_memory_ = usable_memory();
  std::size_t max_bytes_ = 0;
  // The net for `net_rules_`, and the memory that it needs with its tables.
  std::optional<Rules> net_rules_;
  Net net_;
  std::size_t table_bytes_ = 0;
  std::optional<Rules> tables_rules_;
  Tables tables_;
  // Unfinished tables for earlier rules. Destroying their future would block until they are built.
  Tables abandoned_;
  // The rules, the memory limit and the threads that `player_` was built for.
  std::tuple<Rules, std::size_t, int> built_for_;
  std::unique_ptr<Player> player_;
  std::uint64_t games_ = 0;
  bool ponders_ = false;
  // This thread uses `player_`, so it is declared later and destroyed first.
  std::jthread pondering_;
};

}  // namespace tengen
