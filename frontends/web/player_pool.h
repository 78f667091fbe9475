// The players that requests borrow. There are never more than kMaxSearches, and one that is handed
// back waits for its next turn with its tables and what it has searched.
#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>

#include "arena/players/roster.h"
#include "frontends/web/net_library.h"

namespace tengen::web {

// A player that needs no file and starts no program. Any other text is an InputError.
PlayerSpec parse_built_in_player(std::string_view text);

class PlayerPool {
 public:
  PlayerPool(PlayerContext context, int max_threads)
      : context_(std::move(context)), max_threads_(max_threads) {}

  // It goes back when the last pointer does, which must be before the pool ends. `net`, unless
  // it is empty, stands in for the shipped net. If all players stay busy, that is a Refusal.
  std::shared_ptr<Player> borrow(PlayerSpec spec, const NetSource& net, const Rules& rules,
                                 bool analyses = false);
  // Gives any InputError that playing it would, but takes no seat.
  void check(const PlayerSpec& spec, const Rules& rules) const;

 private:
  struct Entry {
    std::string key;
    std::unique_ptr<Player> player;
  };

  void check_threads(const PlayerSpec& spec) const;
  std::unique_ptr<Player> take_slot(const std::string& key);
  void release_slot(Entry entry);

  PlayerContext context_;
  int max_threads_;
  std::mutex lock_;
  std::condition_variable slot_freed_;
  int busy_ = 0;
  // The longest idle first.
  std::deque<Entry> idle_;
};

}  // namespace tengen::web
