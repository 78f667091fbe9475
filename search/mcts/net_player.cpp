#include "search/mcts/net_player.h"

#include <algorithm>
#include <utility>

#include "search/mcts/time_management.h"
#include "support/parallel.h"

namespace tengen {
namespace {

constexpr int kLargestBatch = 8;
static_assert(kLargestBatch <= kMaxLeavesInFlight);
// The leaves of a batch are selected without each other's results, so a batch may have one leaf for
// this many finished simulations.
constexpr int kSimulationsPerLeaf = 16;
// Several threads use batches even if the net gains nothing from them, so that the nodes near the
// root move between cores once a batch and not once a leaf. That pays only in a large graph.
constexpr int kSimulationsPerSharedLeaf = 1000;
constexpr std::int64_t kUnlimitedSimulations = std::numeric_limits<std::int64_t>::max();
constexpr std::size_t kMaxCandidates = 32;
constexpr double kMillisecondsPerReport = 100;
// Time management is consulted this often within the soft time limit.
constexpr double kTimeChecks = 8;
// The proof table gets this fraction of the memory, and the provers' caches as much again.
constexpr std::size_t kProofTableDivisor = 32;
// In an analysis, one in this many of the prover's nodes goes to a VCT search.
constexpr std::int64_t kNodesPerVctNode = 3;
// The prover's budget for the parts of a proven line that no table holds.
constexpr std::int64_t kLineNodesPerCandidate = 200;

SearchSettings for_the_graph(SearchSettings settings) {
  // The rest is for the prover, and for the threads' stacks and the like.
  settings.max_bytes -= 3 * (settings.max_bytes / kProofTableDivisor);
  return settings;
}

void take_value_of_second_stone(Decision& turn, const Decision& second) {
  turn.value = second.value;
  turn.proof = second.proof.one_stone_earlier(true);
  turn.stopped_by = second.stopped_by;
  Candidate& forced = turn.candidates.front();
  forced.value = second.value.value_or(0);
  forced.proof = turn.proof;
}

// The longest defence of a lost game of Go fills the loser's own eyes, so a side that is lost
// accepts the opponent's pass.
bool concedes(const Position& position, const Decision& decision) {
  constexpr float kHopelessValue = -0.97F;
  return position.move_count() > 0 && position.moves().back() == kPassMove &&
         position.legal_moves().contains(kPassMove) && decision.value < kHopelessValue;
}

}  // namespace

NetPlayer::ThreadContext::ThreadContext(std::unique_ptr<Evaluator> made, ProofTable& proofs,
                                        std::size_t cache_bytes, bool is_sequential)
    : evaluator(std::move(made)),
      leaves(kLargestBatch),
      evaluations(leaves.size()),
      prover(proofs, cache_bytes,
             is_sequential ? evaluator.get() : Prover::guide_if_quick(evaluator.get())) {}

NetPlayer::NetPlayer(const Rules& rules, const EvaluatorFactory& evaluators,
                     const SearchSettings& settings)
    : search_(rules, for_the_graph(settings), /*has_prover=*/true),
      proofs_(settings.max_bytes / kProofTableDivisor) {
  for (int thread = 0; thread < settings.threads; ++thread)
    contexts_.emplace_back(evaluators(rules), proofs_,
                           settings.max_bytes / kProofTableDivisor / settings.threads,
                           settings.is_sequential);
}

void NetPlayer::new_game(std::uint64_t seed) {
  search_.reset(seed);
  proofs_.clear();
  by_score_.reset();
  for (ThreadContext& context : contexts_) context.prover.clear();
}

Decision NetPlayer::decide(const Position& position, const Limits& limits,
                           const std::stop_token& stop) {
  const SearchSettings& settings = search_.settings();
  const Budget whole_turn(limits, stop);
  proofs_.age_entries();
  Position current = position;
  Focus focus = limits.focus;
  if (position.rules().opens_in_centre && position.stone_count() == 0 && focus == Focus())
    focus.only.insert(position.rules().centre());
  Decision decision;
  while (current.is_in_turn_of(position)) {
    const Budget budget =
        whole_turn.share(current.stones_left() == 2 ? settings.first_stone_share : 1);
    const std::int64_t allowed =
        budget.limits().nodes.value_or(kUnlimitedSimulations) - decision.nodes;
    search_.start(current, std::max<std::int64_t>(allowed, 1), focus);
    const bool is_first = decision.turn.empty();
    search_stone(current, budget, on_progress && is_first);
    const Decision stone = current_decision(current, budget, is_first);
    if (is_first) {
      decision = stone;
    } else {
      // A forced first stone was not searched, so the second says what the turn is worth.
      if (decision.stopped_by == Ending::Proof && !decision.proof.is_known())
        take_value_of_second_stone(decision, stone);
      decision.nodes += stone.nodes;
      decision.turn.push_back(stone.turn.front());
    }
    current.play(stone.turn.front());
    focus = {.excluded = focus.excluded};
  }
  if (ScoreSolver::suits(position.rules()) && decision.proof.is_decisive() &&
      limits.focus == Focus())
    take_best_score(position, whole_turn, decision);
  if (!settings.analyses && limits.focus == Focus() && concedes(position, decision))
    decision.turn = {kPassMove};
  return decision;
}

void NetPlayer::ponder(const Position& position, const std::stop_token& stop) {
  const Budget budget({}, stop);
  search_.start(position, kUnlimitedSimulations);
  think(budget, budget);
}

void NetPlayer::search_stone(const Position& position, const Budget& budget, bool reports) {
  const Limits& limits = budget.limits();
  const bool manages_time =
      search_.settings().pace > 0 && limits.most_milliseconds && limits.milliseconds;
  const Budget whole = manages_time ? budget.stretched() : budget;
  const double soft_limit = limits.milliseconds.value_or(0);
  const double hard_limit = limits.most_milliseconds.value_or(0);
  const double began = budget.milliseconds();
  double pause = reports ? kMillisecondsPerReport : std::numeric_limits<double>::infinity();
  if (manages_time) pause = std::min(pause, soft_limit / kTimeChecks);
  double report_due = 0;
  do {
    think(whole.next(pause), whole);
    if (reports && whole.milliseconds() >= report_due) {
      on_progress(current_decision(position, whole, true));
      report_due = whole.milliseconds() + kMillisecondsPerReport - pause / 2;
    }
  } while (keeps_searching(whole) &&
           !(manages_time && has_used_its_time(position, whole.milliseconds() - began,
                                               soft_limit - began, hard_limit - began)));
}

// `spent`, `soft_limit` and `hard_limit` are in milliseconds.
bool NetPlayer::has_used_its_time(const Position& position, double spent, double soft_limit,
                                  double hard_limit) {
  const Edge& best = search_.best_edge();
  if (search_.root().proof.is_known()) return spent >= soft_limit;
  const SearchSettings& settings = search_.settings();
  const std::span<const Edge> edges = search_.root_edges();
  const int turns = position.stone_count() / position.rules().stones_per_turn;
  const double left =
      std::min(hard_limit, soft_limit * settings.pace * time_factor(edges, best, turns)) - spent;
  const double simulations = static_cast<double>(search_.simulations()) * left / spent;
  return left <= 0 || !can_be_overtaken(edges, best, simulations, settings.value_weight);
}

// Searches until `budget` is spent. Only the end of `whole` interrupts the prover.
void NetPlayer::think(const Budget& budget, const Budget& whole) {
  const int threads = static_cast<int>(contexts_.size());
  // Until the graph has branched, more threads would only get in each other's way.
  do {
    search_.make_room();
    run_batch(0, budget, whole);
  } while (search_.simulations() < std::int64_t{kSimulationsPerLeaf} * threads &&
           keeps_searching(budget));
  while (keeps_searching(budget)) {
    search_.make_room();
    run_workers(threads, {}, [&](int thread, const std::stop_token& failed) {
      while (keeps_searching(budget) && !search_.needs_room(thread) && !failed.stop_requested())
        run_batch(thread, budget, whole);
    });
  }
}

bool NetPlayer::keeps_searching(const Budget& budget) {
  return !search_.finished() && !budget.out_of_time();
}

void NetPlayer::run_batch(int thread, const Budget& budget, const Budget& whole) {
  ThreadContext& context = contexts_[thread];
  std::int64_t wanted = 0;
  if (context.evaluator->gains_from_batches() && !search_.settings().is_sequential) {
    wanted = search_.simulations() / kSimulationsPerLeaf;
  } else if (contexts_.size() > 1) {
    wanted = search_.simulations() / kSimulationsPerSharedLeaf;
  }
  const auto batch = static_cast<std::size_t>(std::min<std::int64_t>(wanted + 1, kLargestBatch));
  std::size_t count = 0;
  do {
    const Search::Step step = search_.simulate(context.leaves[count], thread);
    if (step == Search::Step::Blocked) break;
    if (step == Search::Step::NeedsNet) ++count;
    if (step == Search::Step::NeedsProver) run_prover(thread, whole);
  } while (count < batch && keeps_searching(budget));
  if (count == 0) return;
  context.evaluator->evaluate({context.leaves.data(), count}, {context.evaluations.data(), count});
  for (std::size_t index = 0; index < count; ++index)
    search_.supply(context.evaluations[index], thread);
}

void NetPlayer::run_prover(int thread, const Budget& budget) {
  Prover& prover = contexts_[thread].prover;
  auto [position, attempt] = search_.prover_task(thread);
  const bool tries_vct = search_.settings().analyses && Prover::tries_quiet_moves(position.rules());
  const std::int64_t vct_nodes = tries_vct ? attempt.nodes / kNodesPerVctNode : 0;
  attempt.nodes -= vct_nodes;
  ProofState result = prover.try_to_win(position, attempt, budget);
  if (vct_nodes > 0 && !result.is_settled())
    result = prover.prove(position, position.to_move(), vct_nodes, budget, Attacks::Vct);
  search_.supply_win(result.wins() ? Proof::win(result.stones) : Proof(), result.move, thread);
}

// The graph ends where tactics settle a position, so the rest of a proven line comes from them.
void NetPlayer::finish_proven_line(Position position, Candidate& candidate, const Budget& budget) {
  const Color winner = candidate.proof.winner(position.to_move());
  for (const Point move : candidate.line) position.play(move);
  const std::vector<Point> rest =
      contexts_.front().prover.winning_line(position, winner, kLineNodesPerCandidate, budget);
  candidate.line.insert(candidate.line.end(), rest.begin(), rest.end());
}

// The graph knows only who wins, so what is left of the budget goes to the margin.
void NetPlayer::take_best_score(const Position& position, const Budget& budget,
                                Decision& decision) {
  if (!by_score_) by_score_.emplace(search_.settings().max_bytes / kProofTableDivisor);
  const auto [line, score] = by_score_->solve(position, /*wants_score=*/true, budget);
  if (!score) return;
  const auto best = std::ranges::find(decision.candidates, line.front(), &Candidate::move);
  if (best == decision.candidates.end()) return;
  const int stones = static_cast<int>(line.size());
  decision.turn = {line.front()};
  decision.proof = best->proof = *score > 0 ? Proof::win(stones) : Proof::loss(stones);
  best->value = decision.proof.value();
  best->line = line;
  std::rotate(decision.candidates.begin(), best, best + 1);
}

Decision NetPlayer::current_decision(const Position& position, const Budget& budget,
                                     bool with_lines) {
  const Edge& best = search_.best_edge();
  const Node& root = search_.root();
  const auto value_of = [&](const Edge& edge) { return edge.visits > 0 ? edge.value : root.value; };
  Decision decision{{best.move}, value_of(best), root.proof, search_.simulations()};
  decision.stopped_by = search_.is_settled() ? Ending::Proof
                        : search_.finished() ? Ending::Nodes
                                             : Ending::Time;
  if (!with_lines) return decision;
  for (const Edge& edge : search_.root_edges()) decision.policy.emplace_back(edge.move, edge.prior);
  for (const Edge* const edge : search_.ranked_edges(kMaxCandidates)) {
    Candidate& candidate = decision.candidates.emplace_back(
        Candidate{edge->move, edge->visits, edge->prior, value_of(*edge), edge->proof,
                  search_.best_line(*edge)});
    if (const int rank = static_cast<int>(decision.candidates.size());
        search_.focus().lines > 1 && rank <= search_.focus().lines)
      candidate.multipv = rank;
    if (edge->proof.is_decisive()) finish_proven_line(position, candidate, budget);
  }
  return decision;
}

}  // namespace tengen
