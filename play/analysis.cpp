#include "play/analysis.h"

#include "play/focus.h"

namespace tengen {
namespace {

// For a player that does not say.
Ending ending_of(const Decision& decision, const Limits& limits, double milliseconds) {
  if (decision.proof.is_known()) return Ending::Proof;
  if (limits.nodes && decision.nodes >= *limits.nodes) return Ending::Nodes;
  if (limits.depth && !(limits.milliseconds && milliseconds >= *limits.milliseconds))
    return Ending::Depth;
  return limits.milliseconds ? Ending::Time : Ending::Nodes;
}

}  // namespace

Decision analyze(Player& player, const Position& position, const Limits& limits,
                 const std::stop_token& stop) {
  check_focus(limits.focus, player, position);
  const Proof end = Proof::of_result(position);
  const Stopwatch clock;
  Decision decision =
      position.is_over() ? Decision{{}, end.value(), end} : player.decide(position, limits, stop);
  if (!decision.stopped_by) decision.stopped_by = ending_of(decision, limits, clock.milliseconds());
  return decision;
}

}  // namespace tengen
