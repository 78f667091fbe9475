#include "search/prover/prover.h"

#include <algorithm>

#include "search/tactics/settle.h"

namespace tengen {
namespace {

constexpr int kDefenceFourNodes = 20;
constexpr int kLineFourNodes = 2000;
// Visiting a position, and a node of a search by fours, against an evaluation.
constexpr int kStepsPerNode = 6;
constexpr int kFourNodesPerNode = 16;
constexpr int kProofNodesPerClockReading = 8;
// An attack is searched until it looks this much harder than the next, which saves returning to it.
constexpr float kPatience = 1.37F;
// Of the work for all but the hardest defence. Each defence multiplies those further on.
constexpr float kLesserDefenceWeight = 1.5F;
// Below infinity, which means failure.
constexpr float kMostWork = 1e30F;

}  // namespace

std::int64_t Prover::nodes() const {
  return chooser_.evaluations() + steps_ / kStepsPerNode + fours_.total_nodes() / kFourNodesPerNode;
}

std::uint64_t Prover::own_key(std::uint64_t shared) const {
  return kind_ == Attacks::All ? shared : ~shared;
}

std::optional<Finding> Prover::look_up(std::uint64_t shared) const {
  const std::optional<Finding> known = table_.find(shared);
  return kind_ == Attacks::All || (known && known->wins()) ? known : table_.find(own_key(shared));
}

void Prover::keep(std::uint64_t shared, const Finding& finding, std::int64_t nodes) {
  table_.store(finding.wins() ? shared : own_key(shared), finding, nodes);
}

bool Prover::is_spent() {
  const std::int64_t done = nodes();
  if (done >= clock_due_) {
    clock_due_ = done + kProofNodesPerClockReading;
    if (budget_->out_of_time()) node_limit_ = 0;
  }
  return done >= node_limit_;
}

Finding Prover::prove(const Position& position, Color attacker, std::int64_t most_nodes,
                      const Budget& budget, Attacks kind) {
  position_ = position;
  kind_ = kind;
  attacker_ = attacker;
  budget_ = &budget;
  node_limit_ = nodes() + most_nodes;
  clock_due_ = 0;
  return search(0, Finding::kNever);
}

std::vector<Point> Prover::winning_line(Position position, Color attacker, std::int64_t most_nodes,
                                        const Budget& budget) {
  const int first = position.move_count();
  for (const std::int64_t limit = nodes() + most_nodes; !position.is_over();) {
    const Finding known = table_.find(proof_key(position, attacker)).value_or(Finding());
    // A forced move or a win by fours needs no budget.
    Point move = known.wins() ? known.move : settle(position, fours_, kLineFourNodes).only_move;
    if (!move) {
      const Finding found = prove(position, attacker, limit - nodes(), budget);
      if (!found.wins()) break;
      move = found.move;
    }
    position.play(move);
  }
  return {position.moves().begin() + first, position.moves().end()};
}

// What needs no search of the children.
std::optional<Finding> Prover::settle_at_once(const Assessment& assessment) {
  Proof proof = assessment.proof;
  Point move = assessment.moves.first();
  if (!proof.is_known() && assessment.has_fours) {
    proof = fours_.find(position_.board(), position_.to_move(),
                        {.nodes = attacking() ? kAttackFourNodes : kDefenceFourNodes});
    if (proof.is_win()) move = fours_.line().front();
  }
  if (!proof.is_known()) return std::nullopt;
  return proof.is_win() == attacking() ? Finding::win(proof.stones(), move) : Finding::failure();
}

// Whether the attacker would win by fours if the defender passed. If so, `fours_` has the line.
bool Prover::threatens_fours() {
  return position_.rules().stones_per_turn == 1 &&
         fours_.find(position_.board(), attacker_, {.nodes = kAttackFourNodes}).is_win();
}

// Lists the moves to try, or finds that there is no need.
std::optional<Finding> Prover::open(Choices& choices) {
  const Position& position = position_;
  const Assessment assessment = assess(position);
  if (const std::optional<Finding> settled = settle_at_once(assessment)) return settled;
  if (!position.rules().is_free()) {
    chooser_.all_moves(position, assessment.moves, attacking(), choices);
  } else if (attacking()) {
    chooser_.attacks(position, assessment, kind_, choices);
  } else if (assessment.forced) {
    Chooser::add_plainly(assessment.moves, choices);
  } else if (threatens_fours()) {
    chooser_.free_defences(position, assessment, fours_.line(), choices);
  } else if (kind_ == Attacks::All && tries_quiet_moves(position.rules()) &&
             !passing_may_help(position)) {
    // Not where two free stones have too many ways to go, or a pass would have to be met too.
    chooser_.free_defences(position, assessment, {}, choices);
  }
  if (choices.empty()) return Finding::failure();
  return std::nullopt;
}

void Prover::add_children(std::span<const Choice> choices, Children& children) {
  const std::size_t first = children.size();
  for (const Choice& choice : choices) {
    children.push_back({choice, proof_key(position_, attacker_, choice.move), {choice.guess}});
    table_.prefetch(children.back().key);
  }
  for (Child& child : std::span(children).subspan(first)) {
    const std::optional<Finding> known = look_up(child.key);
    child.is_tried = known.has_value();
    if (known) child.finding = *known;
  }
}

// For the defender, a win here still leaves the defences that are not among the children.
Finding Prover::sum_up(const Children& children) const {
  const bool attacks = attacking();
  Finding won = Finding::win(attacks ? kMaxPoints + 1 : 0, {});
  float top = 0;
  float work = attacks ? Finding::kNever : 0;
  for (const auto& [choice, child_key, finding, is_tried] : children) {
    work = attacks ? std::min(work, choice.toll * finding.work) : work + finding.work;
    top = std::max(top, finding.work);
    if (!finding.wins()) continue;
    if (attacks ? finding.stones + 1 < won.stones : finding.stones + 1 > won.stones)
      won = Finding::win(finding.stones + 1, choice.move);
  }
  if (work == 0) return won;
  if (work == Finding::kNever) return {work};
  if (!attacks) work = top + (work - top) * kLesserDefenceWeight;
  return {std::min(work, kMostWork)};
}

void Prover::search_best(int depth, Children& children, const Finding& sum, float most_work) {
  const bool attacks = attacking();
  Child* best = children.data();
  float least = Finding::kNever;
  float second = Finding::kNever;
  for (Child& child : children) {
    if (child.finding.is_settled()) continue;
    // The easiest attack, and the hardest defence. Threads keep apart by making each other's moves
    // look worse (Kaneko, 2010).
    const float rank =
        (attacks ? child.choice.toll * child.finding.work
                 : (child.is_tried ? 1 / child.finding.work : 0)) *
        static_cast<float>(1 + table_.searchers(child.key).load(std::memory_order_relaxed));
    second = std::min(second, std::max(rank, least));
    if (rank < least) std::tie(least, best) = std::pair(rank, &child);
  }
  const float limit = attacks ? std::min(most_work, second * kPatience) / best->choice.toll
                              : most_work - sum.work + best->finding.work;
  // Each defence gets a glance first, since the hardest decides how much the attack is worth.
  const bool glances = !attacks && !best->is_tried;

  std::atomic<std::uint8_t>& searchers = table_.searchers(best->key);
  searchers.fetch_add(1, std::memory_order_relaxed);
  position_.play(best->choice.move);
  best->finding = search(depth + 1, glances ? 0 : std::max(limit, 1.01F * best->finding.work));
  best->is_tried = true;
  position_.undo();
  searchers.fetch_sub(1, std::memory_order_relaxed);
  if (attacks || !best->finding.wins() || !position_.rules().is_free()) return;
  for (Child& child : children) {
    if (!child.finding.is_settled())
      child.finding = imitate_sibling(child.choice.move, best->key).value_or(child.finding);
  }
}

// Searches until the position is settled or its work looks to be `most_work` or more.
Finding Prover::search(int depth, float most_work) {
  ++steps_;
  if (position_.is_over())
    return position_.result() == win_for(attacker_) ? Finding::win(0, {}) : Finding::failure();
  const std::uint64_t here = key();
  const std::int64_t nodes_before = nodes();
  if (depth == std::ssize(frames_)) frames_.emplace_back();
  Children& children = frames_[depth];
  children.clear();
  if (const std::optional<Finding> known = look_up(here); known && known->is_settled())
    return *known;
  Choices choices;
  if (!cache_.find(own_key(here), choices)) {
    if (const std::optional<Finding> settled = open(choices)) {
      keep(here, *settled, 0);
      return *settled;
    }
    cache_.store(own_key(here), choices);
  }
  add_children(choices, children);

  Finding sum;
  while (true) {
    sum = sum_up(children);
    if (sum.wins() && !attacking()) sum = meet_other_defences(children, sum);
    if (sum.is_settled() || sum.work >= most_work || is_spent()) break;
    search_best(depth, children, sum, most_work);
  }
  keep(here, sum, nodes() - nodes_before);
  return sum;
}

}  // namespace tengen
