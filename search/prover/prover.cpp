#include "search/prover/prover.h"

#include <algorithm>
#include <cmath>

#include "search/tactics/settle.h"

namespace tengen {
namespace {

constexpr int kDefenceVcfNodes = 20;
constexpr int kLineVcfNodes = 2000;
// This many position visits, or VCF nodes, take about as long as one evaluation.
constexpr int kStepsPerNode = 6;
constexpr int kVcfNodesPerNode = 16;
constexpr int kProofNodesPerClockReading = 8;
// The 1 + epsilon trick: an attack is searched until it looks this much harder than the next.
constexpr float kThresholdFactor = 1.37F;
// Weighs the proof numbers of all defences but the hardest, since each multiplies later ones.
constexpr float kLesserDefenceWeight = 1.5F;
// Proof numbers stay below infinity, which means failure.
constexpr float kMaxProofNumber = 1e30F;
// An attempt checks its patience after this many nodes, and whenever they have doubled.
constexpr std::int64_t kFirstAttemptNodes = 8;

}  // namespace

void Prover::clear() {
  cache_.clear();
  // The remainders of these counts decide when a budget is spent.
  steps_ = 0;
  vcf_ = {};
}

std::int64_t Prover::nodes() const {
  return chooser_.evaluations() + steps_ / kStepsPerNode + vcf_.total_nodes() / kVcfNodesPerNode;
}

std::uint64_t Prover::key_after(Point move) {
  if (position_.rules().is_free()) return proof_key(position_, attacker_, move);
  position_.play(move);
  const std::uint64_t after = key();
  position_.undo();
  return after;
}

std::uint64_t Prover::own_key(std::uint64_t shared) const {
  return kind_ == Attacks::All ? shared : ~shared;
}

std::optional<ProofState> Prover::look_up(std::uint64_t shared) const {
  const std::optional<ProofState> known = table_.find(shared);
  return kind_ == Attacks::All || (known && known->wins()) ? known : table_.find(own_key(shared));
}

void Prover::store(std::uint64_t shared, const ProofState& state, std::int64_t nodes) {
  table_.store(state.wins() ? shared : own_key(shared), state, nodes);
}

bool Prover::is_spent() {
  const std::int64_t done = nodes();
  if (done >= clock_due_) {
    clock_due_ = done + kProofNodesPerClockReading;
    if (budget_->out_of_time()) node_limit_ = 0;
  }
  return done >= node_limit_;
}

ProofState Prover::prove(const Position& position, Color attacker, std::int64_t most_nodes,
                         const Budget& budget, Attacks kind) {
  position_ = position;
  kind_ = kind;
  attacker_ = attacker;
  budget_ = &budget;
  node_limit_ = nodes() + most_nodes;
  clock_due_ = 0;
  return search(0, ProofState::kInfinite);
}

ProofState Prover::try_to_win(const Position& position, const ProofAttempt& attempt,
                              const Budget& budget) {
  const std::int64_t all = attempt.earlier_nodes + attempt.nodes;
  ProofState state = table_.find(proof_key(position, position.to_move())).value_or(ProofState());
  for (std::int64_t spent = attempt.earlier_nodes; spent < all && !state.is_settled();) {
    if (spent > 0 && state.proof_number > attempt.patience * std::sqrt(spent)) break;
    if (budget.out_of_time()) break;
    const std::int64_t more = std::min(std::max(spent, kFirstAttemptNodes), all - spent);
    state = prove(position, position.to_move(), more, budget);
    spent += more;
  }
  return state;
}

std::vector<Point> Prover::winning_line(Position position, Color attacker, std::int64_t most_nodes,
                                        const Budget& budget) {
  const int first = position.move_count();
  for (const std::int64_t limit = nodes() + most_nodes; !position.is_over();) {
    const ProofState known = table_.find(proof_key(position, attacker)).value_or(ProofState());
    // A forced move or a VCF needs no budget.
    Point move = known.wins() ? known.move : settle(position, vcf_, kLineVcfNodes).only_move;
    if (!move) {
      const ProofState found = prove(position, attacker, limit - nodes(), budget);
      if (!found.wins()) break;
      move = found.move;
    }
    position.play(move);
  }
  return position.move_list(first);
}

// Returns the result if `assess` or a VCF search decides the position.
std::optional<ProofState> Prover::settle_at_once(const Assessment& assessment) {
  Proof proof = assessment.proof;
  Point move = assessment.moves.first();
  if (!proof.is_known() && assessment.has_fours) {
    proof = vcf_.find(position_.board(), position_.to_move(),
                      {.nodes = attacking() ? kAttackVcfNodes : kDefenceVcfNodes});
    if (proof.is_win()) move = vcf_.line().front();
  }
  if (!proof.is_known()) return std::nullopt;
  return proof.is_win() == attacking() ? ProofState::win(proof.stones(), move)
                                       : ProofState::failure();
}

// Whether the attacker would have a VCF if the defender passed. If so, `vcf_` has its line.
bool Prover::threatens_vcf() {
  return position_.rules().stones_per_turn == 1 &&
         vcf_.find(position_.board(), attacker_, {.nodes = kAttackVcfNodes}).is_win();
}

// Lists the moves to try, or returns the result if the position needs no search.
std::optional<ProofState> Prover::expand(Choices& choices) {
  const Position& position = position_;
  const Assessment assessment = assess(position);
  if (const std::optional<ProofState> settled = settle_at_once(assessment)) return settled;
  if (!position.rules().is_free()) {
    chooser_.all_moves(position, assessment.moves, attacking(), choices);
  } else if (attacking()) {
    chooser_.attacks(position, assessment, kind_, choices);
  } else if (assessment.forced) {
    MoveChooser::add_unweighted(assessment.moves, choices);
  } else if (threatens_vcf()) {
    chooser_.free_defences(position, assessment, vcf_.line(), choices);
  } else if (kind_ == Attacks::All && tries_quiet_moves(position.rules()) &&
             !passing_may_help(position)) {
    // This is skipped where two free stones have too many pairs, or a pass would need refuting too.
    chooser_.free_defences(position, assessment, {}, choices);
  }
  if (choices.empty()) return ProofState::failure();
  return std::nullopt;
}

void Prover::add_children(std::span<const Choice> choices, Children& children) {
  const std::size_t first = children.size();
  for (const Choice& choice : choices) {
    children.push_back({choice, key_after(choice.move), {choice.initial_proof_number}});
    table_.prefetch(children.back().key);
  }
  for (Child& child : std::span(children).subspan(first)) {
    const std::optional<ProofState> known = look_up(child.key);
    child.is_tried = known.has_value();
    if (known) child.state = *known;
  }
}

// Computes a node's proof number: the minimum at an OR node, and a weighted sum at an AND node. A
// win at an AND node still leaves the defences that are not among the children.
ProofState Prover::combine(const Children& children) const {
  const bool attacks = attacking();
  ProofState won = ProofState::win(attacks ? kMostMoves + 1 : 0, {});
  float top = 0;
  float proof_number = attacks ? ProofState::kInfinite : 0;
  for (const auto& [choice, child_key, state, is_tried] : children) {
    proof_number = attacks ? std::min(proof_number, choice.penalty * state.proof_number)
                           : proof_number + state.proof_number;
    top = std::max(top, state.proof_number);
    if (!state.wins()) continue;
    if (attacks ? state.stones + 1 < won.stones : state.stones + 1 > won.stones)
      won = ProofState::win(state.stones + 1, choice.move);
  }
  if (proof_number == 0) return won;
  if (proof_number == ProofState::kInfinite) return {proof_number};
  if (!attacks) proof_number = top + (proof_number - top) * kLesserDefenceWeight;
  return {std::min(proof_number, kMaxProofNumber)};
}

void Prover::search_best(int depth, Children& children, const ProofState& sum, float threshold) {
  const bool attacks = attacking();
  Child* best = children.data();
  float least = ProofState::kInfinite;
  float second = ProofState::kInfinite;
  for (Child& child : children) {
    if (child.state.is_settled()) continue;
    // Select the easiest attack, or the hardest defence. Threads diverge by inflating the proof
    // numbers of each other's moves (Kaneko, 2010).
    const float rank =
        (attacks ? child.choice.penalty * child.state.proof_number
                 : (child.is_tried ? 1 / child.state.proof_number : 0)) *
        static_cast<float>(1 + table_.searchers(child.key).load(std::memory_order_relaxed));
    second = std::min(second, std::max(rank, least));
    if (rank < least) std::tie(least, best) = std::pair(rank, &child);
  }
  const float limit = attacks
                          ? std::min(threshold, second * kThresholdFactor) / best->choice.penalty
                          : threshold - sum.proof_number + best->state.proof_number;
  // Each defence is expanded once first, since the hardest decides how good the attack is.
  const bool expands_only = !attacks && !best->is_tried;

  std::atomic<std::uint8_t>& searchers = table_.searchers(best->key);
  searchers.fetch_add(1, std::memory_order_relaxed);
  position_.play(best->choice.move);
  best->state =
      search(depth + 1, expands_only ? 0 : std::max(limit, 1.01F * best->state.proof_number));
  best->is_tried = true;
  position_.undo();
  searchers.fetch_sub(1, std::memory_order_relaxed);
  if (attacks || !best->state.wins() || !position_.rules().is_free()) return;
  for (Child& child : children) {
    if (!child.state.is_settled())
      child.state = replay_sibling(child.choice.move, best->key).value_or(child.state);
  }
}

// Searches until the position is settled or its proof number reaches `threshold`.
ProofState Prover::search(int depth, float threshold) {
  ++steps_;
  if (position_.is_over())
    return position_.result() == win_for(attacker_) ? ProofState::win(0, {})
                                                    : ProofState::failure();
  const std::uint64_t here = key();
  const std::int64_t nodes_before = nodes();
  if (depth == std::ssize(frames_)) frames_.emplace_back();
  Children& children = frames_[depth];
  children.clear();
  if (const std::optional<ProofState> known = look_up(here); known && known->is_settled())
    return *known;
  Choices choices;
  if (!cache_.find(own_key(here), choices)) {
    if (const std::optional<ProofState> settled = expand(choices)) {
      store(here, *settled, 0);
      return *settled;
    }
    cache_.store(own_key(here), choices);
  }
  add_children(choices, children);

  ProofState sum;
  while (true) {
    sum = combine(children);
    if (sum.wins() && !attacking()) sum = refute_other_defences(children, sum);
    if (sum.is_settled() || sum.proof_number >= threshold || is_spent()) break;
    search_best(depth, children, sum, threshold);
  }
  store(here, sum, nodes() - nodes_before);
  return sum;
}

}  // namespace tengen
