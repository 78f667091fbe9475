#include "search/mcts/net_player.h"

#include <algorithm>
#include <utility>

#include "search/mcts/time_management.h"
#include "support/parallel.h"

namespace tengen {
namespace {

constexpr int kLargestBatch = 8;
static_assert(kLargestBatch <= kMostLeavesOut);
// Leaves chosen together know nothing of each other's results, so a batch stays small beside the
// simulations that are already in.
constexpr int kSimulationsPerLeaf = 16;
// Threads take batches even of a net that gains nothing from them: the nodes near the root then
// pass from core to core once for each batch, and not for each leaf. That can wait for a larger
// graph.
constexpr int kSimulationsPerSharedLeaf = 1000;
constexpr std::int64_t kEndless = std::numeric_limits<std::int64_t>::max();
constexpr std::size_t kMostCandidates = 32;
constexpr double kMillisecondsPerReport = 100;
// In an even share of the clock.
constexpr double kLooksAtThePace = 8;
// Of the memory. The provers' caches have as much again between them.
constexpr std::size_t kProofTableDivisor = 32;
// Of the prover's nodes in an analysis, for threats alone.
constexpr std::int64_t kNodesPerNarrowNode = 3;
// For the parts of a proven line that no table holds.
constexpr std::int64_t kLineNodesPerCandidate = 200;

SearchSettings for_the_graph(SearchSettings settings) {
  // The rest is for the prover, and for the threads' stacks and the like.
  settings.max_bytes -= 3 * (settings.max_bytes / kProofTableDivisor);
  return settings;
}

void judge_by_second_stone(Decision& turn, const Decision& second) {
  turn.value = second.value;
  turn.proof = second.proof.one_stone_earlier(true);
  turn.stopped_by = second.stopped_by;
  Candidate& forced = turn.candidates.front();
  forced.value = second.value.value_or(0);
  forced.proof = turn.proof;
}

}  // namespace

NetPlayer::Bench::Bench(std::unique_ptr<Evaluator> made, ProofTable& proofs,
                        std::size_t cache_bytes)
    : evaluator(std::move(made)),
      leaves(kLargestBatch),
      evaluations(leaves.size()),
      // The prover asks about one position at a time.
      prover(proofs, cache_bytes, evaluator->gains_from_batches() ? nullptr : evaluator.get()) {}

NetPlayer::NetPlayer(const Rules& rules, const EvaluatorFactory& evaluators,
                     const SearchSettings& settings)
    : search_(rules, for_the_graph(settings), /*has_prover=*/true),
      proofs_(settings.max_bytes / kProofTableDivisor) {
  for (int thread = 0; thread < settings.threads; ++thread)
    benches_.emplace_back(evaluators(rules), proofs_,
                          settings.max_bytes / kProofTableDivisor / settings.threads);
}

void NetPlayer::new_game(std::uint64_t seed) {
  search_.reset(seed);
  proofs_.clear();
  for (Bench& bench : benches_) bench.prover.clear();
}

Decision NetPlayer::decide(const Position& position, const Limits& limits,
                           const std::stop_token& stop) {
  const SearchSettings& settings = search_.settings();
  const Budget whole_turn(limits, stop);
  proofs_.grow_old();
  Position current = position;
  Focus focus = limits.focus;
  if (position.rules().opens_in_centre && position.stone_count() == 0 && focus == Focus())
    focus.only.insert(position.rules().centre());
  Decision decision;
  while (current.is_in_turn_of(position)) {
    const Budget budget =
        whole_turn.share(current.stones_left() == 2 ? settings.first_stone_share : 1);
    const std::int64_t allowed = budget.limits().nodes.value_or(kEndless) - decision.nodes;
    search_.start(current, std::max<std::int64_t>(allowed, 1), focus);
    const bool is_first = decision.turn.empty();
    search_stone(current, budget, on_progress && is_first);
    const Decision stone = opinion(current, budget, is_first);
    if (is_first) {
      decision = stone;
    } else {
      // A forced first stone was not searched, so the second says what the turn is worth.
      if (decision.stopped_by == Ending::Proof && !decision.proof.is_known())
        judge_by_second_stone(decision, stone);
      decision.nodes += stone.nodes;
      decision.turn.push_back(stone.turn.front());
    }
    current.play(stone.turn.front());
    focus = {.excluded = focus.excluded};
  }
  return decision;
}

void NetPlayer::ponder(const Position& position, const std::stop_token& stop) {
  const Budget budget({}, stop);
  search_.start(position, kEndless);
  think(budget, budget);
}

void NetPlayer::search_stone(const Position& position, const Budget& budget, bool reports) {
  const Limits& limits = budget.limits();
  const bool paces = search_.settings().pace > 0 && limits.most_milliseconds && limits.milliseconds;
  const Budget whole = paces ? budget.stretched() : budget;
  const double share = limits.milliseconds.value_or(0);
  const double most = limits.most_milliseconds.value_or(0);
  const double began = budget.milliseconds();
  double pause = reports ? kMillisecondsPerReport : std::numeric_limits<double>::infinity();
  if (paces) pause = std::min(pause, share / kLooksAtThePace);
  double report_due = 0;
  do {
    think(whole.next(pause), whole);
    if (reports && whole.milliseconds() >= report_due) {
      on_progress(opinion(position, whole, true));
      report_due = whole.milliseconds() + kMillisecondsPerReport - pause / 2;
    }
  } while (goes_on(whole) && !(paces && has_had_its_share(position, whole.milliseconds() - began,
                                                          share - began, most - began)));
}

// The three numbers are in milliseconds.
bool NetPlayer::has_had_its_share(const Position& position, double spent, double share,
                                  double most) {
  const Edge& best = search_.best_edge();
  if (search_.root().proof.is_known()) return spent >= share;
  const SearchSettings& settings = search_.settings();
  const std::span<const Edge> edges = search_.root_edges();
  const int turns = position.stone_count() / position.rules().stones_per_turn;
  const double left =
      std::min(most, share * settings.pace * deserved_share(edges, best, turns)) - spent;
  const double simulations = static_cast<double>(search_.simulations()) * left / spent;
  return left <= 0 || !can_be_overtaken(edges, best, simulations, settings.value_weight);
}

// Until the `budget` is spent. Only the end of the `whole` cuts an attempt at a proof short.
void NetPlayer::think(const Budget& budget, const Budget& whole) {
  const int threads = static_cast<int>(benches_.size());
  // Until the graph has branched, more threads would only get in each other's way.
  do {
    search_.make_room();
    run_batch(0, budget, whole);
  } while (search_.simulations() < std::int64_t{kSimulationsPerLeaf} * threads && goes_on(budget));
  while (goes_on(budget)) {
    search_.make_room();
    run_workers(threads, {}, [&](int thread, const std::stop_token& failed) {
      while (goes_on(budget) && !search_.needs_room(thread) && !failed.stop_requested())
        run_batch(thread, budget, whole);
    });
  }
}

bool NetPlayer::goes_on(const Budget& budget) {
  return !search_.finished() && !budget.out_of_time();
}

void NetPlayer::run_batch(int thread, const Budget& budget, const Budget& whole) {
  Bench& bench = benches_[thread];
  std::int64_t wanted = 0;
  if (bench.evaluator->gains_from_batches()) {
    wanted = search_.simulations() / kSimulationsPerLeaf;
  } else if (benches_.size() > 1) {
    wanted = search_.simulations() / kSimulationsPerSharedLeaf;
  }
  const auto batch = static_cast<std::size_t>(std::min<std::int64_t>(wanted + 1, kLargestBatch));
  std::size_t count = 0;
  do {
    const Search::Step step = search_.simulate(bench.leaves[count], thread);
    if (step == Search::Step::Blocked) break;
    if (step == Search::Step::NeedsNet) ++count;
    if (step == Search::Step::NeedsProver) {
      const auto [position, nodes] = search_.problem(thread);
      const std::int64_t narrow =
          search_.settings().analyses && Prover::tries_quiet_moves(position.rules())
              ? nodes / kNodesPerNarrowNode
              : 0;
      Finding finding = bench.prover.prove(position, position.to_move(), nodes - narrow, whole);
      if (narrow > 0 && !finding.is_settled()) {
        finding =
            bench.prover.prove(position, position.to_move(), narrow, whole, Attacks::ThreatsAlone);
      }
      search_.supply_win(finding.wins() ? Proof::win(finding.stones) : Proof(), finding.move,
                         thread);
    }
  } while (count < batch && goes_on(budget));
  if (count == 0) return;
  bench.evaluator->evaluate({bench.leaves.data(), count}, {bench.evaluations.data(), count});
  for (std::size_t index = 0; index < count; ++index)
    search_.supply(bench.evaluations[index], thread);
}

// The graph ends where tactics settle a position, so the rest of a proven line comes from them.
void NetPlayer::finish_proven_line(Position position, Candidate& candidate, const Budget& budget) {
  const Color winner = candidate.proof.winner(position.to_move());
  for (const Point move : candidate.line) position.play(move);
  const std::vector<Point> rest =
      benches_.front().prover.winning_line(position, winner, kLineNodesPerCandidate, budget);
  candidate.line.insert(candidate.line.end(), rest.begin(), rest.end());
}

Decision NetPlayer::opinion(const Position& position, const Budget& budget, bool with_lines) {
  const Edge& best = search_.best_edge();
  const Node& root = search_.root();
  const auto value_of = [&](const Edge& edge) { return edge.visits > 0 ? edge.value : root.value; };
  Decision decision{{best.move}, value_of(best), root.proof, search_.simulations()};
  decision.stopped_by = search_.is_settled() ? Ending::Proof
                        : search_.finished() ? Ending::Nodes
                                             : Ending::Time;
  if (!with_lines) return decision;
  for (const Edge& edge : search_.root_edges()) decision.policy.emplace_back(edge.move, edge.prior);
  for (const Edge* const edge : search_.ranked_edges(kMostCandidates)) {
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
