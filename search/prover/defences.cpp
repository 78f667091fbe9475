// How Prover refutes most defences unsearched, by replaying a sibling's proof (Kawano, 1996).
#include <algorithm>

#include "search/prover/prover.h"
#include "search/tactics/settle.h"

namespace tengen {
namespace {

// The defences that no known proof meets are searched this many at a time, since the proof against
// one often meets the others.
constexpr int kNewDefences = 3;
constexpr int kSourceProofs = 3;
constexpr int kStepsPerReplay = 300;

// Keeps the longer of two wins, the second of which follows `defence`.
void note_defence(ProofState& longest, Point defence, const ProofState& after) {
  if (after.stones + 1 > longest.stones) longest = ProofState::win(after.stones + 1, defence);
}

}  // namespace

// Once all the children are won, this returns the win if known proofs refute the other defences
// too. Otherwise it adds some unrefuted defences as children.
ProofState Prover::refute_other_defences(Children& children, ProofState longest) {
  Position& position = position_;
  PointSet others = assess(position).moves;
  for (const Child& child : children) others.erase(child.choice.move);
  if (others.empty()) return longest;

  PointSet unrefuted;
  const Refutation refuted = refute_by_vcf(position, others, vcf_, kAttackVcfNodes);
  if (refuted.is_threatened()) {
    steps_ += others.size();
    if (!refuted.moves.empty())
      note_defence(longest, refuted.moves.first(), ProofState::win(refuted.proof.stones() - 1, {}));
    unrefuted = others - refuted.moves;
  } else {
    unrefuted = refute_by_siblings(others, children, longest);
  }
  if (unrefuted.empty()) return longest;

  Choices choices;
  for (const Child& child : children) choices.push_back(child.choice);
  MoveChooser::add_unweighted(unrefuted, choices);
  cache_.store(own_key(key()), choices);
  add_children(std::span(choices).subspan(children.size()), children);
  const ProofState sum = combine(children);
  if (!sum.wins()) return sum;
  // The table already had wins against all the new children.
  return refute_other_defences(children, sum);
}

// Returns the first few `defences` that none of the children's proofs refutes.
PointSet Prover::refute_by_siblings(const PointSet& defences, const Children& children,
                                    ProofState& longest) {
  // The latest children were the last to need a proof of their own.
  std::vector<std::uint64_t> sources;
  for (auto child = children.rbegin(); child != children.rend() && sources.size() < kSourceProofs;
       ++child)
    sources.push_back(child->key);

  PointSet unrefuted;
  for (const Point defence : defences) {
    ++steps_;
    std::optional<ProofState> after;
    for (auto source = sources.begin(); !after && source != sources.end(); ++source) {
      after = replay_sibling(defence, *source);
      if (after) std::iter_swap(sources.begin(), source);
    }
    after ? note_defence(longest, defence, *after) : unrefuted.insert(defence);
    if (unrefuted.size() == kNewDefences) break;
  }
  return unrefuted;
}

// Tries to refute `defence` with the proof of the sibling whose key is `source`.
std::optional<ProofState> Prover::replay_sibling(Point defence, std::uint64_t source) {
  replay_limit_ = steps_ + kStepsPerReplay;
  return replay_after(defence, source ^ proof_key(position_, attacker_, defence), 0);
}

// Plays `move`, and continues the replay. A defender's four that the source proof lacks is blocked,
// and the replay resumes as in the position with the `earlier` difference, plus those two stones.
std::optional<ProofState> Prover::replay_after(Point move, std::uint64_t difference,
                                               std::uint64_t earlier) {
  Position& position = position_;
  const bool defends = !attacking() && position.rules().stones_per_turn == 1;
  const std::uint64_t before = key();
  position.play(move);
  std::optional<ProofState> found;
  Point block;
  if (defends && !position.is_over()) {
    const NearRows defender(position.board(), opposite(attacker_));
    if (defender.completions.size() == 1) block = defender.completions[0];
  }
  if (block &&
      (difference != earlier || !table_.find(key() ^ difference).value_or(ProofState()).wins())) {
    position.play(block);
    found = replay(earlier ^ before ^ key());
    position.undo();
    if (found) {
      found = ProofState::win(found->stones + 1, block);
      table_.store(key(), *found, 0);
    }
  } else {
    found = replay(difference);
  }
  position.undo();
  return found;
}

// Tries to win with the moves that won the position whose key differs by `difference` (XOR).
std::optional<ProofState> Prover::replay(std::uint64_t difference) {
  ++steps_;
  Position& position = position_;
  if (position.is_over())
    return position.result() == win_for(attacker_) ? std::optional(ProofState::win(0, {}))
                                                   : std::nullopt;
  const std::uint64_t here = key();
  std::optional<ProofState> found = table_.find(here);
  if (found && found->wins()) return found;
  const Assessment assessment = assess(position);
  found.reset();
  if (attacking() || assessment.proof.is_known()) found = settle_at_once(assessment);
  if (!found) {
    if (steps_ > replay_limit_ || is_spent()) return std::nullopt;
    PointSet moves = assessment.moves;
    if (attacking() && moves.size() > 1) {
      const std::optional<ProofState> source = table_.find(here ^ difference);
      if (!source || !source->wins() || !moves.contains(source->move)) return std::nullopt;
      moves = PointSet::of(source->move);
    } else if (!attacking() && !assessment.forced) {
      return std::nullopt;
    }
    found = ProofState::win(0, {});
    for (const Point move : moves) {
      const std::optional<ProofState> after = replay_after(move, difference, difference);
      if (!after) return std::nullopt;
      note_defence(*found, move, *after);
    }
  }
  if (!found->wins()) return std::nullopt;
  table_.store(here, *found, 0);
  return found;
}

}  // namespace tengen
