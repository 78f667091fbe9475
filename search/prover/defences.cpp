// How Prover meets the many defences that need no search of their own.
#include <algorithm>

#include "search/prover/prover.h"
#include "search/tactics/settle.h"

namespace tengen {
namespace {

// The defences that no known proof meets are searched this many at a time, since the proof against
// one often meets the others.
constexpr int kNewDefences = 3;
constexpr int kModels = 3;
constexpr int kStepsPerImitation = 300;

// Keeps the longer of two wins, the second of which follows `defence`.
void note_defence(Finding& longest, Point defence, const Finding& after) {
  if (after.stones + 1 > longest.stones) longest = Finding::win(after.stones + 1, defence);
}

}  // namespace

// All the children are won. Returns the win if the other defences fall to proofs that are known,
// and otherwise makes children of some that do not.
Finding Prover::meet_other_defences(Children& children, Finding longest) {
  Position& position = position_;
  PointSet others = assess(position).moves;
  for (const Child& child : children) others.erase(child.choice.move);
  if (others.empty()) return longest;

  PointSet unmet;
  const Refutation refuted = refute_by_fours(position, others, fours_, kAttackFourNodes);
  if (refuted.is_threatened()) {
    steps_ += others.size();
    if (!refuted.moves.empty())
      note_defence(longest, refuted.moves.first(), Finding::win(refuted.proof.stones() - 1, {}));
    unmet = others - refuted.moves;
  } else {
    unmet = meet_as_siblings(others, children, longest);
  }
  if (unmet.empty()) return longest;

  Choices choices;
  for (const Child& child : children) choices.push_back(child.choice);
  Chooser::add_plainly(unmet, choices);
  cache_.store(own_key(key()), choices);
  add_children(std::span(choices).subspan(children.size()), children);
  const Finding sum = sum_up(children);
  if (!sum.wins()) return sum;
  // The table knew of those already.
  return meet_other_defences(children, sum);
}

// Returns the first few of the `defences` that fall to none of the children's proofs.
PointSet Prover::meet_as_siblings(const PointSet& defences, const Children& children,
                                  Finding& longest) {
  // The latest children were the last to need a proof of their own.
  std::vector<std::uint64_t> models;
  for (auto child = children.rbegin(); child != children.rend() && models.size() < kModels; ++child)
    models.push_back(child->key);

  PointSet unmet;
  for (const Point defence : defences) {
    ++steps_;
    std::optional<Finding> after;
    for (auto model = models.begin(); !after && model != models.end(); ++model) {
      after = imitate_sibling(defence, *model);
      if (after) std::iter_swap(models.begin(), model);
    }
    after ? note_defence(longest, defence, *after) : unmet.insert(defence);
    if (unmet.size() == kNewDefences) break;
  }
  return unmet;
}

// Tries to meet `defence` as another one was met, after which the key is `model`.
std::optional<Finding> Prover::imitate_sibling(Point defence, std::uint64_t model) {
  imitation_limit_ = steps_ + kStepsPerImitation;
  return imitate_after(defence, model ^ proof_key(position_, attacker_, defence), 0);
}

// A four of the defender's that the model knows nothing of is blocked, and then the defender is
// where it was before: in the position whose key has the `earlier` difference, but for two stones.
std::optional<Finding> Prover::imitate_after(Point move, std::uint64_t difference,
                                             std::uint64_t earlier) {
  Position& position = position_;
  const bool defends = !attacking() && position.rules().stones_per_turn == 1;
  const std::uint64_t before = key();
  position.play(move);
  std::optional<Finding> found;
  Point block;
  if (defends && !position.is_over()) {
    const NearRows defender(position.board(), opposite(attacker_));
    if (defender.completions.size() == 1) block = defender.completions[0];
  }
  if (block &&
      (difference != earlier || !table_.find(key() ^ difference).value_or(Finding()).wins())) {
    position.play(block);
    found = imitate(earlier ^ before ^ key());
    position.undo();
    if (found) {
      found = Finding::win(found->stones + 1, block);
      table_.store(key(), *found, 0);
    }
  } else {
    found = imitate(difference);
  }
  position.undo();
  return found;
}

// Tries to win with the moves that won the position whose key has this `difference`.
std::optional<Finding> Prover::imitate(std::uint64_t difference) {
  ++steps_;
  Position& position = position_;
  if (position.is_over())
    return position.result() == win_for(attacker_) ? std::optional(Finding::win(0, {}))
                                                   : std::nullopt;
  const std::uint64_t here = key();
  std::optional<Finding> found = table_.find(here);
  if (found && found->wins()) return found;
  const Assessment assessment = assess(position);
  found.reset();
  if (attacking() || assessment.proof.is_known()) found = settle_at_once(assessment);
  if (!found) {
    if (steps_ > imitation_limit_ || is_spent()) return std::nullopt;
    PointSet moves = assessment.moves;
    if (attacking() && moves.size() > 1) {
      const std::optional<Finding> model = table_.find(here ^ difference);
      if (!model || !model->wins() || !moves.contains(model->move)) return std::nullopt;
      moves = PointSet::of(model->move);
    } else if (!attacking() && !assessment.forced) {
      return std::nullopt;
    }
    found = Finding::win(0, {});
    for (const Point move : moves) {
      const std::optional<Finding> after = imitate_after(move, difference, difference);
      if (!after) return std::nullopt;
      note_defence(*found, move, *after);
    }
  }
  if (!found->wins()) return std::nullopt;
  table_.store(here, *found, 0);
  return found;
}

}  // namespace tengen
