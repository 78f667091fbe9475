#include "frontends/protocols/engine.h"

#include <algorithm>
#include <utility>

#include "arena/players/player_kinds.h"
#include "frontends/analysis/focus.h"
#include "search/classic/alphabeta.h"
#include "search/classic/uct.h"
#include "support/files.h"
#include "support/zeroed_array.h"

namespace tengen {
namespace {

// The memory for the program, its libraries, its stacks and the tactics' tables.
constexpr std::size_t kFixedBytes = 12 * kMebibyte;
// kFixedBytes includes this much for each copy of a net's weights that the engine and its player
// hold.
constexpr std::size_t kTypicalNetBytes = kMebibyte / 2;
constexpr std::size_t kNetCopies = 6;
constexpr std::size_t kLeastSearchBytes = kMebibyte;
// The address space that is kept free for each thread's stack and small allocations.
constexpr std::size_t kSpareBytesPerThread = 12 * kMebibyte;
// The share of a turn that may be spent waiting for a net's tables.
constexpr double kWaitingShare = 0.6;

template <class Number>
std::optional<Number> tighter(std::optional<Number> one, std::optional<Number> other) {
  if (one && other) return std::min(*one, *other);
  return one ? one : other;
}

template <class Future>
bool is_ready(const Future& future, double within_milliseconds = 0) {
  return future.wait_for(std::chrono::duration<double, std::milli>(within_milliseconds)) ==
         std::future_status::ready;
}

std::unique_ptr<Player> fallback_player(const Rules& rules) {
  if (!rules.has_rows()) return std::make_unique<Uct>(Uct::Rollouts::Patterns, kLeastSearchBytes);
  return std::make_unique<AlphaBeta>(rules, AlphaBetaSettings{.table_bytes = kLeastSearchBytes});
}

}  // namespace

// Returns zero if a net's tables leave too little memory for a search.
std::size_t Engine::search_bytes() const {
  if (max_bytes_ == 0) return context_.memory_bytes;

  const std::size_t left = (max_bytes_ - std::min(max_bytes_, kFixedBytes + table_bytes_)) / 10 * 9;
  if (left >= kLeastSearchBytes) return left;
  return spec_.kind == PlayerSpec::Kind::Net ? 0 : kLeastSearchBytes;
}

void Engine::new_game() {
  stop_pondering();
  if (player_) player_->new_game(++games_);
}

void Engine::set_pondering(bool ponders) {
  ponders_ = ponders;
  if (!ponders) stop_pondering();
}

void Engine::drop_player() {
  stop_pondering();
  player_.reset();
}

void Engine::prepare(const Rules& rules) {
  if (abandoned_.valid() && is_ready(abandoned_)) abandoned_ = {};
  if (spec_.kind != PlayerSpec::Kind::Net) return;
  if (net_rules_ != rules) {
    net_ = net_of(spec_, rules, context_);
    const std::size_t weight_bytes =
        std::max(sizeof(float) * net_.weights.size(), kTypicalNetBytes);
    table_bytes_ = prepared_bytes(net_, rules) + kNetCopies * (weight_bytes - kTypicalNetBytes);
    net_rules_ = rules;
  }
  if (search_bytes() == 0) {
    drop_player();
    tables_ = {};
    tables_rules_.reset();
    return;
  }
  if (tables_rules_ && tables_rules_->same_game(rules)) return;
  tables_rules_ = rules;
  drop_player();
  if (tables_.valid() && !is_ready(tables_)) abandoned_ = tables_;
  tables_ = {};
  tables_ = std::async(std::launch::async, context_.prepare_net, net_,
                       choice_option<Precision>(spec_, "precision"));
}

void Engine::wait_until_ready(const Rules& rules, double milliseconds) {
  prepare(rules);
  if (tables_.valid()) is_ready(tables_, milliseconds);
}

bool Engine::needs_fallback(const Rules& rules, const Limits& limits) const {
  if (spec_.kind != PlayerSpec::Kind::Net) return false;
  check_plays(net_, rules);
  return search_bytes() == 0 || (limits.milliseconds && limits.focus == Focus() &&
                                 !is_ready(tables_, kWaitingShare * *limits.milliseconds));
}

// The system may allow less than the manager has promised.
std::unique_ptr<Player> Engine::largest_player(const Rules& rules) const {
  std::size_t bytes = spec_.memory_bytes.value_or(search_bytes());
  if (max_bytes_ > 0) bytes = std::min(bytes, search_bytes());
  for (PlayerSpec spec = spec_; bytes >= kLeastSearchBytes; bytes -= bytes / 4) {
    if (spec.memory_bytes) spec.memory_bytes = bytes;
    try {
      const ZeroedArray<char> spare(kSpareBytesPerThread * spec.threads.value_or(1));
      const PlayerContext prepared{
          .prepare_net = [&](const Net&, Precision) { return tables_.get(); },
          .default_milliseconds = 0,
          .memory_bytes = bytes,
          .default_net = [&](const Rules&) { return net_; }};
      return make_entrant(spec, rules, prepared).make();
    } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): the next try asks for less.
    }
  }
  return nullptr;
}

Player* Engine::player_for(const Rules& rules) {
  const std::tuple wanted(rules, max_bytes_, spec_.threads.value_or(1));
  if (!player_ || built_for_ != wanted) {
    drop_player();
    player_ = largest_player(rules);
    built_for_ = wanted;
    new_game();
  }
  return player_.get();
}

Limits Engine::tightened(const Limits& limits) const {
  Limits both = limits;
  if (spec_.limits.milliseconds) both.cap_time(*spec_.limits.milliseconds);
  both.nodes = tighter(limits.nodes, spec_.limits.nodes);
  both.depth = tighter(limits.depth, spec_.limits.depth);
  // A depth means nothing to most players, so it is never the only limit.
  if (!both.milliseconds && !both.nodes) both.milliseconds = context_.default_milliseconds;
  return both;
}

Decision Engine::decide(const Position& position, const Limits& limits, const std::stop_token& stop,
                        const std::function<void(const Decision&)>& on_progress) {
  const Stopwatch clock;
  const Rules& rules = position.rules();
  stop_pondering();
  Limits both = tightened(limits);
  prepare(rules);
  Player* const chosen = needs_fallback(rules, both) ? nullptr : player_for(rules);
  const std::unique_ptr<Player> fallback = chosen != nullptr ? nullptr : fallback_player(rules);
  Player& player = chosen != nullptr ? *chosen : *fallback;
  check_focus(both.focus, player, position);
  for (std::optional<double>* const time : {&both.milliseconds, &both.most_milliseconds}) {
    if (*time) *time = std::max(**time - clock.milliseconds(), 0.0);
  }
  player.on_progress = on_progress;
  const Decision decision = player.decide(position, both, stop);
  if (ponders_ && !fallback) ponder_after(position, decision);
  return decision;
}

void Engine::ponder_after(Position position, const Decision& decision) {
  play_turn(position, decision.turn);
  if (position.is_over()) return;
  pondering_ = std::jthread([&player = *player_, position](const std::stop_token& stop) {
    try {
      player.ponder(position, stop);
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
      // Nobody waits for an answer. The next turn meets the same error, and reports it.
    }
  });
}

}  // namespace tengen
