#include "frontends/analysis/analysis.h"

#include <utility>

#include "frontends/analysis/focus.h"
#include "search/prover/solver.h"
#include "support/files.h"

namespace tengen {
namespace {

constexpr std::int64_t kNodesToConfirm = 20'000;

// Infers which limit ended the search, for a player that does not report it.
Ending ending_of(const Decision& decision, const Limits& limits, double milliseconds) {
  if (decision.proof.is_known()) return Ending::Proof;
  if (limits.nodes && decision.nodes >= *limits.nodes) return Ending::Nodes;
  if (limits.depth && !(limits.milliseconds && milliseconds >= *limits.milliseconds))
    return Ending::Depth;
  return limits.milliseconds ? Ending::Time : Ending::Nodes;
}

// Gives a forced turn the value, proof and line that follow from the analysis of the reply.
Decision with_reply(Decision forced, const Decision& reply, bool same_side) {
  forced.value = reply.value.value_or(0) * (same_side ? 1.0F : -1.0F);
  forced.proof = reply.proof.one_stone_earlier(same_side);
  if (forced.turn.size() == 2) forced.proof = forced.proof.one_stone_earlier(true);
  forced.nodes += reply.nodes;
  forced.stopped_by = reply.stopped_by;
  Candidate& only = forced.candidates.front();
  only.visits += reply.nodes;
  only.value = *forced.value;
  only.proof = forced.proof;
  only.line = forced.turn;
  const std::vector<Point>& rest =
      reply.candidates.empty() ? reply.turn : reply.candidates.front().line;
  only.line.insert(only.line.end(), rest.begin(), rest.end());
  return forced;
}

// Passes a player's progress reports through a function for as long as it exists.
class ProgressAdapter {
 public:
  ProgressAdapter(Player& player, const std::function<Decision(const Decision&)>& change)
      : player_(player), listener_(player.on_progress) {
    if (listener_)
      player.on_progress = [this, change](const Decision& so_far) { listener_(change(so_far)); };
  }
  ProgressAdapter(const ProgressAdapter&) = delete;
  ~ProgressAdapter() { player_.on_progress = std::move(listener_); }

 private:
  Player& player_;
  std::function<void(const Decision&)> listener_;
};

// A player makes a forced move at once, so the rest of the limits is spent on the next position.
Decision search_past_forced_moves(Player& player, const Position& position, Limits limits,
                                  const std::stop_token& stop) {
  if (position.is_over()) {
    const Proof end = Proof::of_result(position);
    return {.value = end.value(), .proof = end, .stopped_by = Ending::Proof};
  }
  const Stopwatch clock;
  Decision decision = player.decide(position, limits, stop);
  if (!decision.stopped_by) decision.stopped_by = ending_of(decision, limits, clock.milliseconds());
  if (decision.stopped_by != Ending::Proof || decision.proof.is_known()) return decision;

  Position next = position;
  for (const Point stone : decision.turn) next.play(stone);
  if (limits.milliseconds)
    limits.milliseconds = std::max(*limits.milliseconds - clock.milliseconds(), 0.0);
  if (limits.nodes) limits.nodes = std::max<std::int64_t>(*limits.nodes - decision.nodes, 1);
  limits.focus = {};
  const auto combined = [&](const Decision& reply) {
    return with_reply(decision, reply, next.to_move() == position.to_move());
  };
  const ProgressAdapter adapter(player, combined);
  return combined(search_past_forced_moves(player, next, limits, stop));
}

// Players never consider a pass, so this drops the proofs that fail if the loser passes.
void allow_for_passes(const Position& position, const Focus& focus, Decision& decision) {
  const Color mover = position.to_move();
  Solver solver(position.rules(), {}, 1, kMebibyte);
  // `proof` is from the mover's point of view.
  const auto holds = [&](const Position& reached, Proof proof) {
    if (!proof.is_decisive()) return true;
    return solver.prove_win(reached, proof.winner(mover), Budget({.nodes = kNodesToConfirm}, {}))
        .proof.is_known();
  };
  int unconfirmed = 0;
  for (Candidate& candidate : decision.candidates) {
    Position reached = position;
    reached.play(candidate.move);
    if (holds(reached, candidate.proof)) continue;
    candidate.proof = {};
    candidate.value = 0;
    ++unconfirmed;
  }
  // A search of only some moves proves that those lose, and not that the position is lost.
  const bool is_narrowed = !focus.excluded.empty() || !focus.only.empty();
  bool stands = true;
  if (decision.proof.is_win() && !decision.candidates.empty())
    stands = decision.candidates.front().proof.is_win();
  if (decision.proof.is_loss())
    stands = is_narrowed ? unconfirmed == 0 : holds(position, decision.proof);
  if (stands) return;
  decision.proof = {};
  decision.value = 0;
}

}  // namespace

Decision analyze(Player& player, const Position& position, const Limits& limits,
                 const std::stop_token& stop) {
  check_focus(limits.focus, player, position);
  Decision decision = search_past_forced_moves(player, position, limits, stop);
  if (passing_may_help(position)) allow_for_passes(position, limits.focus, decision);
  return decision;
}

}  // namespace tengen
