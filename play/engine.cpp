#include "play/engine.h"

#include <algorithm>

#include "model/line_patterns.h"
#include "support/files.h"

namespace tengen {
namespace {

// The program, its libraries, its stacks and the tactics' tables.
constexpr std::size_t kFixedBytes = 12 * kMebibyte;
constexpr std::size_t kLeastSearchBytes = kMebibyte;
// Of the turn, how long to wait for a net's tables.
constexpr double kWaitingShare = 0.6;

template <class Number>
std::optional<Number> tighter(std::optional<Number> one, std::optional<Number> other) {
  if (one && other) return std::min(*one, *other);
  return one ? one : other;
}

std::size_t table_bytes(const PlayerSpec& spec, const Rules& rules) {
  if (spec.kind != PlayerSpec::Kind::Net) return 0;
  const NetShape shape = spec.net ? spec.net->shape : NetShape();
  return 2 * sizeof(std::int16_t) * shape.channels * pattern_count(pattern_radius(rules));
}

}  // namespace

std::size_t Engine::search_bytes(std::size_t other_bytes) const {
  if (max_bytes_ == 0) return equipment_.memory_bytes;
  return (max_bytes_ - std::min(max_bytes_, kFixedBytes + other_bytes)) / 10 * 9;
}

Entrant Engine::stand_in(const Rules& rules, std::size_t bytes) const {
  return make_entrant(parse_player("alphabeta"), rules,
                      {{}, equipment_.default_milliseconds, std::max(bytes, kLeastSearchBytes)});
}

void Engine::prepare(const Rules& rules) {
  if (prepared_ == std::pair(rules, max_bytes_)) return;
  prepared_ = {rules, max_bytes_};
  player_.reset();
  entrant_ = {};
  Equipment equipment = equipment_;
  equipment.memory_bytes = search_bytes(table_bytes(spec_, rules));
  if (equipment.memory_bytes < kLeastSearchBytes) {
    entrant_ = std::async([entrant = stand_in(rules, search_bytes(0))] { return entrant; });
  } else {
    entrant_ = std::async(std::launch::async, [this, rules, equipment] {
      return make_entrant(spec_, rules, equipment);
    });
  }
}

Decision Engine::decide(const Position& position, const Limits& limits,
                        const std::stop_token& stop) {
  const Stopwatch clock;
  Limits both{tighter(limits.milliseconds, spec_.limits.milliseconds),
              tighter(limits.nodes, spec_.limits.nodes), tighter(limits.depth, spec_.limits.depth)};
  // A depth means nothing to most players, so it is never the only limit.
  if (!both.milliseconds && !both.nodes) both.milliseconds = equipment_.default_milliseconds;
  prepare(position.rules());

  const bool can_be_late = spec_.kind == PlayerSpec::Kind::Net && both.milliseconds &&
                           (!spec_.net || spec_.net->rules.same_game(position.rules()));
  std::unique_ptr<Player> substitute;
  if (can_be_late && entrant_.wait_for(std::chrono::duration<double, std::milli>(
                         kWaitingShare * *both.milliseconds)) == std::future_status::timeout) {
    substitute = stand_in(position.rules(), kLeastSearchBytes).make();
  } else if (!player_ || is_new_game_) {
    if (!player_) player_ = entrant_.get().make();
    player_->new_game(++games_);
    is_new_game_ = false;
  }
  if (both.milliseconds)
    both.milliseconds = std::max(*both.milliseconds - clock.milliseconds(), 0.0);
  return (substitute ? substitute : player_)->decide(position, both, stop);
}

}  // namespace tengen
