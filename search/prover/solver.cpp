#include "search/prover/solver.h"

#include "support/parallel.h"

namespace tengen {
namespace {

// A few milliseconds' worth. Longer wins by fours are left to the provers.
constexpr int kOpeningFourNodes = 20'000;
// The two sides' attacks take turns of so many nodes.
constexpr std::int64_t kNodesPerTurn = 2000;
// Of the turns, for the attack that looks harder.
constexpr int kTurnsPerHarderAttack = 12;
// After so many, a search of threats alone has a turn.
constexpr int kTurnsPerNarrowSearch = 2;
// A larger table misses the processor's caches more often than it saves work.
constexpr std::size_t kMostFallingBytes = std::size_t{64} << 20;
// They take about as long as one of the prover's.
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

// The win takes at most so many `stones`, but the `line` may have gone a longer way.
Solution won_by(Color winner, const Position& position, int stones, std::vector<Point> line,
                std::int64_t nodes) {
  stones = std::max(stones, static_cast<int>(line.size()));
  return {winner == position.to_move() ? Proof::win(stones) : Proof::loss(stones), std::move(line),
          nodes};
}

Obstacle spent_part(const Budget& budget) {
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
      if (wanted && attacker(side) != wanted) findings_[side] = Finding::failure();
      if (!Prover::tries_quiet_moves(position.rules())) by_threats_[side] = Finding::failure();
    }
  }

  // Until an attack wins, both fail, or the budget is spent.
  std::array<Finding, 2> take_turns() {
    const std::int64_t before = prover_.nodes();
    const auto goes_on = [&] {
      return std::ranges::none_of(findings_, &Finding::wins) &&
             !std::ranges::all_of(findings_, &Finding::fails) &&
             !budget_.spent(prover_.nodes() - before);
    };
    for (int turn = 0; goes_on(); ++turn) {
      try_all_attacks(turn);
      if ((turn + 1) % kTurnsPerNarrowSearch == 0 && goes_on())
        try_threats(turn / kTurnsPerNarrowSearch % 2);
    }
    return findings_;
  }

 private:
  Color attacker(int side) const {
    return side == 0 ? position_.to_move() : opposite(position_.to_move());
  }

  Finding prove(int side, std::int64_t nodes, Attacks kind) {
    nodes = std::min(nodes, budget_.limits().nodes.value_or(nodes));
    return prover_.prove(position_, attacker(side), nodes, budget_, kind);
  }

  void try_all_attacks(int turn) {
    int side = turn < 2 ? turn : static_cast<int>(findings_[1].work < findings_[0].work);
    // The side to move is the likelier to win, so it never has less than half.
    if (turn >= 2 && turn % (side == 0 ? kTurnsPerHarderAttack : 2) == 0) side = 1 - side;
    if (findings_[side].fails()) side = 1 - side;
    findings_[side] = prove(side, turn == 1 ? kNodesPerTurn / 8 : kNodesPerTurn, Attacks::All);
  }

  // However hard the attack looks, since this is for wins that the net does not expect.
  void try_threats(int side) {
    const auto has_failed = [&] { return findings_[side].fails() || by_threats_[side].fails(); };
    if (has_failed()) side = 1 - side;
    if (has_failed()) return;
    by_threats_[side] = prove(side, kNodesPerTurn, Attacks::ThreatsAlone);
    if (by_threats_[side].wins()) findings_[side] = by_threats_[side];
  }

  Prover& prover_;
  const Position& position_;
  Budget budget_;
  std::array<Finding, 2> findings_;
  std::array<Finding, 2> by_threats_;
};

}  // namespace

Solver::Solver(const Rules& rules, const EvaluatorFactory& guides, int threads, std::size_t bytes)
    : bytes_(bytes) {
  for (int thread = 0; thread < threads; ++thread)
    guides_.push_back(guides ? guides(rules) : nullptr);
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
  for (const auto& guide : guides_)
    provers_.emplace_back(*table_, bytes_ / 2 / guides_.size(), guide.get());
}

void Solver::note(const Position& position, Proof proof, Point move) {
  if (!proof.is_decisive()) return;
  make_provers();
  const Color winner = proof.winner(position.to_move());
  table_->store(proof_key(position, winner), Finding::win(proof.stones(), move), kLineNodes);
}

Solution Solver::solve_small(const Position& position, const Budget& budget) {
  if (!small_) small_ = std::make_unique<ExactSolver>(position.rules());
  const std::vector<Point> line = small_->best_line(position, budget);
  if (line.empty()) return {Proof(), {}, small_->positions(), spent_part(budget)};
  return solution_of(position, line, small_->positions());
}

Solution Solver::solve_falling(const Position& position, const Budget& budget) {
  if (!falling_) {
    falling_ = std::make_unique<FallingSolver>(position.rules(), static_cast<int>(guides_.size()),
                                               std::min(bytes_, kMostFallingBytes));
  }
  const std::int64_t before = falling_->nodes();
  const std::optional<std::int64_t> nodes = budget.limits().nodes;
  const Proof proof =
      falling_->prove(position, nodes ? budget.with_nodes(*nodes * kFallingNodesPerNode) : budget);
  const std::int64_t spent = falling_->nodes() - before;
  if (!proof.is_known()) return {proof, {}, spent, spent_part(budget)};
  if (proof.is_draw()) return {proof, {}, spent};
  const Color winner = proof.winner(position.to_move());
  return won_by(winner, position, proof.stones(), falling_->winning_line(position, winner), spent);
}

Solution Solver::examine(const Position& position, std::optional<Color> attacker,
                         const Budget& budget) {
  if (position.is_over()) return {Proof::of_result(position)};
  if (position.rules().area() <= ExactSolver::kMostPoints) return solve_small(position, budget);

  FourSolver fours;
  const Assessment assessment = assess(position);
  if (assessment.proof.is_known() ||
      (assessment.has_fours &&
       fours.find_shortest(position.board(), position.to_move(), kOpeningFourNodes, &budget)
           .is_win())) {
    Position end = position;
    for (const Point move : fours.line()) end.play(move);
    play_out_assessed(end);
    return solution_of(position, {end.moves().begin() + position.move_count(), end.moves().end()},
                       fours.total_nodes() + 1);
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
  std::array<Finding, 2> findings;
  run_workers(
      static_cast<int>(provers_.size()), done.get_token(),
      [&](int thread, const std::stop_token& stop) {
        const auto found =
            Attackers(provers_[thread], position, attacker, budget.or_until(stop)).take_turns();
        const bool settled =
            found[0].wins() || found[1].wins() || (found[0].fails() && found[1].fails());
        if (settled && done.request_stop()) findings = found;
      });
  if (findings[0].fails() && findings[1].fails() && !attacker && !position.rules().is_free())
    return {Proof::draw(), {}, nodes() - before};
  if (!findings[0].wins() && !findings[1].wins())
    return {Proof(),
            {},
            nodes() - before,
            done.stop_requested() ? Obstacle::NoAttack : spent_part(budget)};

  const bool wins = findings[0].wins();
  const Color winner = wins ? position.to_move() : opposite(position.to_move());
  std::vector<Point> line =
      provers_.front().winning_line(position, winner, kLineNodes, Budget({}, {}));
  return won_by(winner, position, findings[wins ? 0 : 1].stones, std::move(line), nodes() - before);
}

}  // namespace tengen
