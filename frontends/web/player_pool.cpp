#include "frontends/web/player_pool.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <random>

#include "arena/players/player_kinds.h"
#include "frontends/web/guards.h"
#include "model/user_net.h"
#include "search/mcts/constants.h"
#include "support/text.h"

namespace tengen::web {
namespace {

constexpr int kTooManyRequests = 429;
// A search that its page has just cancelled takes a moment to stop.
constexpr std::chrono::milliseconds kWaitForSlot(500);

}  // namespace

PlayerSpec parse_built_in_player(std::string_view text) {
  // The text is rebuilt from checked parts, so that nothing in it can be read as a path.
  std::string checked;
  std::vector<std::string_view> names;
  std::vector<std::string_view> keys;
  for (const PlayerKind& kind : player_kinds()) {
    if (kind.is_external() || kind.kind == PlayerSpec::Kind::Human) continue;
    names.push_back(kind.name);
    for (const std::string_view option : split(kind.options, " ")) {
      // A request may neither name a file nor choose how much memory to take.
      if (option.ends_with("=FILE") || option.ends_with("=MB")) continue;
      const std::string_view key = option.substr(0, option.find('='));
      if (std::ranges::count(keys, key) == 0) keys.push_back(key);
    }
  }
  if (loaded_model()) names.push_back(kModelPlayer);
  std::ranges::transform(search_constants(), std::back_inserter(keys), &SearchConstant::key);
  at_place("player " + quote(text), [&] {
    for (const std::string_view part : split(text, ",")) {
      if (checked.empty()) {
        checked = names[parse_choice(trim(part), names)];
        continue;
      }
      const std::size_t equals = std::min(part.find('='), part.size() - 1);
      checked += fmt::format(",{}={}", keys[parse_choice(trim(part.substr(0, equals)), keys)],
                             part.substr(equals + 1));
    }
    if (checked.empty()) throw InputError("name one of {}", fmt::join(names, ", "));
  });
  return parse_player_and_options(checked);
}

// Reserves one of the search slots, and returns an idle player with this key if there is one.
std::unique_ptr<Player> PlayerPool::take_slot(const std::string& key) {
  std::unique_lock held(lock_);
  if (!slot_freed_.wait_for(held, kWaitForSlot, [&] { return busy_ < kMaxSearches; })) {
    throw Refusal(kTooManyRequests,
                  fmt::format("{} searches are running, which is the limit", kMaxSearches));
  }
  ++busy_;
  std::unique_ptr<Player> player;
  if (const auto found = std::ranges::find(idle_, key, &Entry::key); found != idle_.end()) {
    player = std::move(found->player);
    idle_.erase(found);
  }
  if (busy_ + std::ssize(idle_) > kMaxSearches) idle_.pop_front();
  return player;
}

void PlayerPool::release_slot(Entry entry) {
  const std::scoped_lock held(lock_);
  --busy_;
  if (entry.player) {
    entry.player->on_progress = {};
    idle_.push_back(std::move(entry));
  }
  slot_freed_.notify_one();
}

void PlayerPool::check_threads(const PlayerSpec& spec) const {
  if (const int threads = spec.threads.value_or(1); threads > max_threads_)
    throw InputError("threads is {}, but this server has {}", threads, max_threads_);
}

void PlayerPool::check(const PlayerSpec& spec, const Rules& rules) const {
  check_threads(spec);
  make_entrant(spec, rules, context_);
}

std::shared_ptr<Player> PlayerPool::borrow(PlayerSpec spec, const NetSource& net,
                                           const Rules& rules, bool analyses) {
  check_threads(spec);
  const std::string key =
      fmt::format("{} {} {} {}", spec.text, to_string(rules), analyses, net.stamp);

  const auto give_back = [this](Entry* entry) {
    release_slot(std::move(*std::unique_ptr<Entry>(entry)));
  };
  const std::shared_ptr<Entry> entry(new Entry{key, take_slot(key)}, give_back);
  // Earlier searches would make a player with a node limit stronger than it says.
  const bool starts_afresh = !entry->player || spec.limits.nodes;
  if (!entry->player) {
    if (net.load) spec.net = net.load();
    PlayerContext context = context_;
    context.analyses = analyses;
    entry->player = make_entrant(spec, rules, context).make();
  }
  if (starts_afresh) entry->player->new_game(std::random_device()());
  return {entry, entry->player.get()};
}

}  // namespace tengen::web
