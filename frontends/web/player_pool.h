// A pool of at most kMaxSearches players, which requests borrow. A returned player keeps its tables
// and its search graph for its next turn.
#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>

#include "arena/players/roster.h"
#include "frontends/web/net_library.h"

namespace tengen::web {

// Parses a player that needs no file and starts no program. Any other text is an InputError.
PlayerSpec parse_built_in_player(std::string_view text);

class PlayerPool {
 public:
  PlayerPool(PlayerContext context, int max_threads)
      : context_(std::move(context)), max_threads_(max_threads) {}

  // The player returns to the pool with its last pointer, which must not outlive the pool. A `net`
  // that is not empty replaces the shipped net. Throws a Refusal if all players stay busy.
  std::shared_ptr<Player> borrow(PlayerSpec spec, const NetSource& net, const Rules& rules,
                                 bool analyses = false);
  // Throws any InputError that `borrow` would, but takes no slot.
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
  // The player that has been idle longest comes first.
  std::deque<Entry> idle_;
};

}  // namespace tengen::web
