#include "search/prover/solver.h"

#include "support/parallel.h"

namespace tengen {
namespace {

// The first VCF search takes a few milliseconds. Longer VCFs are left to the provers.
constexpr int kFirstVcfNodes = 20'000;
// The two sides' attacks alternate, in time slices of this many nodes.
constexpr std::int64_t kNodesPerSlice = 2000;
// The attack that looks harder gets one slice in this many.
constexpr int kSlicesPerHarderAttack = 12;
// A VCT search gets a slice after this many others.
constexpr int kSlicesPerVct = 2;
// A larger table misses the processor's caches more often than it saves work.
constexpr std::size_t kMaxAlphaBetaBytes = std::size_t{64} << 20;
// This many bitboard nodes take about as long as one of the prover's.
constexpr std::int64_t kFallingNodesPerNode = 100;
constexpr std::int64_t kLineNodes = 100'000;

// `line` is best play to the end of the game.
Solution solution_of(Position position, const std::vector<Point>& line, std::int64_t nodes) {
  const Color mover = position.to_move();
  for (const Point move : line) position.play(move);
  if (position.result() == Result::Draw) return {Proof::draw(), {}, nodes};
  const int stones = static_cast<int>(line.size());
  return {position.result() == win_for(mover) ? Proof::win(stones) : Proof::loss(stones), line,
          nodes};
}

// The proof allows at most `stones`, but `line` may have gone a longer way.
Solution won_by(Color winner, const Position& position, int stones, std::vector<Point> line,
                std::int64_t nodes) {
  stones = std::max(stones, static_cast<int>(line.size()));
  return {winner == position.to_move() ? Proof::win(stones) : Proof::loss(stones), std::move(line),
          nodes};
}

Obstacle limit_reached(const Budget& budget) {
  return budget.out_of_time() ? Obstacle::Time : Obstacle::Nodes;
}

// The two sides' searches for a win, the side to move's first.
class Attackers {
 public:
  // With a `wanted` attacker, the other counts as failed.
  Attackers(Prover& prover, const Position& position, std::optional<Color> wanted,
            const Budget& budget)
      : prover_(prover), position_(position), budget_(budget) {
    for (const int side : {0, 1}) {
      if (wanted && attacker(side) != wanted) states_[side] = ProofState::failure();
      if (!Prover::tries_quiet_moves(position.rules())) vct_states_[side] = ProofState::failure();
    }
  }

  // Searches until an attack wins, both fail, or the budget is spent.
  std::array<ProofState, 2> take_turns() {
    const std::int64_t before = prover_.nodes();
    const auto keeps_searching = [&] {
      return std::ranges::none_of(states_, &ProofState::wins) &&
             !std::ranges::all_of(states_, &ProofState::fails) &&
             !budget_.spent(prover_.nodes() - before);
    };
    for (int slice = 0; keeps_searching(); ++slice) {
      try_all_attacks(slice);
      if ((slice + 1) % kSlicesPerVct == 0 && keeps_searching()) try_vct(slice / kSlicesPerVct % 2);
    }
    return states_;
  }

 private:
  Color attacker(int side) const {
    return side == 0 ? position_.to_move() : opposite(position_.to_move());
  }

  ProofState prove(int side, std::int64_t nodes, Attacks kind) {
    nodes = std::min(nodes, budget_.limits().nodes.value_or(nodes));
    return prover_.prove(position_, attacker(side), nodes, budget_, kind);
  }

  void try_all_attacks(int slice) {
    int side =
        slice < 2 ? slice : static_cast<int>(states_[1].proof_number < states_[0].proof_number);
    // The side to move is the likelier to win, so it never has less than half.
    if (slice >= 2 && slice % (side == 0 ? kSlicesPerHarderAttack : 2) == 0) side = 1 - side;
    if (states_[side].fails()) side = 1 - side;
    states_[side] = prove(side, slice == 1 ? kNodesPerSlice / 8 : kNodesPerSlice, Attacks::All);
  }

  // This ignores how hard the attack looks, since it is for wins that the net does not expect.
  void try_vct(int side) {
    const auto has_failed = [&] { return states_[side].fails() || vct_states_[side].fails(); };
    if (has_failed()) side = 1 - side;
    if (has_failed()) return;
    vct_states_[side] = prove(side, kNodesPerSlice, Attacks::Vct);
    if (vct_states_[side].wins()) states_[side] = vct_states_[side];
  }

  Prover& prover_;
  const Position& position_;
  Budget budget_;
  std::array<ProofState, 2> states_;
  std::array<ProofState, 2> vct_states_;
};

}  // namespace

Solver::Solver(const Rules& rules, const EvaluatorFactory& evaluators, int threads,
               std::size_t bytes)
    : bytes_(bytes) {
  for (int thread = 0; thread < threads; ++thread)
    evaluators_.push_back(evaluators ? evaluators(rules) : nullptr);
}

Solution Solver::solve(const Position& position, const Budget& budget) {
  small_.reset();
  provers_.clear();
  table_.reset();
  return examine(position, std::nullopt, budget);
}

Solution Solver::prove_win(const Position& position, Color attacker, const Budget& budget) {
  Solution found = examine(position, attacker, budget);
  if (found.proof.is_decisive() && found.proof.winner(position.to_move()) == attacker) return found;
  return {Proof(), {}, found.nodes, found.proof.is_known() ? Obstacle::NoAttack : found.obstacle};
}

void Solver::make_provers() {
  if (table_) return;
  table_ = std::make_unique<ProofTable>(bytes_ / 2);
  for (const auto& evaluator : evaluators_)
    provers_.emplace_back(*table_, bytes_ / 2 / evaluators_.size(), evaluator.get());
}

void Solver::note(const Position& position, Proof proof, Point move) {
  if (!proof.is_decisive()) return;
  make_provers();
  const Color winner = proof.winner(position.to_move());
  table_->store(proof_key(position, winner), ProofState::win(proof.stones(), move), kLineNodes);
}

Solution Solver::solve_small(const Position& position, const Budget& budget) {
  if (!small_) small_ = std::make_unique<ExactSolver>(position.rules());
  const std::vector<Point> line = small_->best_line(position, budget);
  if (line.empty()) return {Proof(), {}, small_->positions(), limit_reached(budget)};
  return solution_of(position, line, small_->positions());
}

Solution Solver::solve_falling(const Position& position, const Budget& budget) {
  if (!falling_) {
    falling_ =
        std::make_unique<FallingSolver>(position.rules(), static_cast<int>(evaluators_.size()),
                                        std::min(bytes_, kMaxAlphaBetaBytes));
  }
  const std::int64_t before = falling_->nodes();
  const std::optional<std::int64_t> nodes = budget.limits().nodes;
  const Proof proof =
      falling_->prove(position, nodes ? budget.with_nodes(*nodes * kFallingNodesPerNode) : budget);
  const std::int64_t spent = falling_->nodes() - before;
  if (!proof.is_known()) return {proof, {}, spent, limit_reached(budget)};
  if (proof.is_draw()) return {proof, {}, spent};
  const Color winner = proof.winner(position.to_move());
  return won_by(winner, position, proof.stones(), falling_->winning_line(position, winner), spent);
}

Solution Solver::solve_by_score(const Position& position, bool wants_score, const Budget& budget) {
  if (!by_score_) by_score_ = std::make_unique<ScoreSolver>(std::min(bytes_, kMaxAlphaBetaBytes));
  const std::int64_t before = by_score_->nodes();
  const auto [line, score] = by_score_->solve(position, wants_score, budget);
  const std::int64_t spent = by_score_->nodes() - before;
  if (line.empty()) return {Proof(), {}, spent, limit_reached(budget)};
  return {solution_of(position, line, spent).proof, line, spent, Obstacle::None, score};
}

Solution Solver::examine(const Position& position, std::optional<Color> attacker,
                         const Budget& budget) {
  if (position.is_over()) return {Proof::of_result(position)};
  if (ExactSolver::suits(position.rules())) return solve_small(position, budget);
  if (ScoreSolver::suits(position.rules())) return solve_by_score(position, !attacker, budget);

  VcfSolver fours;
  const Assessment assessment = assess(position);
  if (assessment.proof.is_known() ||
      (assessment.has_fours &&
       fours.find_shortest(position.board(), position.to_move(), kFirstVcfNodes, &budget)
           .is_win())) {
    Position end = position;
    for (const Point move : fours.line()) end.play(move);
    play_out_assessed(end);
    return solution_of(position, end.move_list(position.move_count()), fours.total_nodes() + 1);
  }
  return FallingSolver::suits(position.rules()) ? solve_falling(position, budget)
                                                : prove(position, attacker, budget);
}

std::int64_t Solver::nodes() const {
  std::int64_t total = 0;
  for (const Prover& prover : provers_) total += prover.nodes();
  return total;
}

Solution Solver::prove(const Position& position, std::optional<Color> attacker,
                       const Budget& budget) {
  make_provers();
  const std::int64_t before = nodes();
  std::stop_source done;
  std::array<ProofState, 2> states;
  run_workers(
      static_cast<int>(provers_.size()), done.get_token(),
      [&](int thread, const std::stop_token& stop) {
        const auto found =
            Attackers(provers_[thread], position, attacker, budget.or_until(stop)).take_turns();
        const bool settled =
            found[0].wins() || found[1].wins() || (found[0].fails() && found[1].fails());
        if (settled && done.request_stop()) states = found;
      });
  if (states[0].fails() && states[1].fails() && !attacker && !position.rules().is_free())
    return {Proof::draw(), {}, nodes() - before};
  if (!states[0].wins() && !states[1].wins())
    return {Proof(),
            {},
            nodes() - before,
            done.stop_requested() ? Obstacle::NoAttack : limit_reached(budget)};

  const bool wins = states[0].wins();
  const Color winner = wins ? position.to_move() : opposite(position.to_move());
  std::vector<Point> line =
      provers_.front().winning_line(position, winner, kLineNodes, Budget({}, {}));
  return won_by(winner, position, states[wins ? 0 : 1].stones, std::move(line), nodes() - before);
}

}  // namespace tengen
