#include "search/prover/solver.h"

#include "search/classic/perfect.h"
#include "support/parallel.h"

namespace tengen {
namespace {

// A few milliseconds' worth. Longer wins by fours are left to the provers.
constexpr int kOpeningFourNodes = 20'000;
// The two sides' attacks take turns of so many nodes.
constexpr std::int64_t kNodesPerTurn = 2000;
// Of the turns, for the attack that looks harder.
constexpr int kTurnsPerHarderAttack = 12;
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

Obstacle spent_part(const Budget& budget) {
  return budget.out_of_time() ? Obstacle::Time : Obstacle::Nodes;
}

// Until an attack wins, both fail, or the budget is spent. Returns the findings for both, the side
// to move's first.
std::array<Finding, 2> attack_in_turns(Prover& prover, const Position& position,
                                       const Budget& budget) {
  const std::array attackers = {position.to_move(), opposite(position.to_move())};
  std::array<Finding, 2> findings;
  const std::int64_t before = prover.nodes();
  for (int turn = 0; !budget.spent(prover.nodes() - before); ++turn) {
    int side = turn < 2 ? turn : static_cast<int>(findings[1].work < findings[0].work);
    // The side to move is the likelier to win, so it never has less than half.
    if (turn >= 2 && turn % (side == 0 ? kTurnsPerHarderAttack : 2) == 0) side = 1 - side;
    if (findings[side].fails()) side = 1 - side;
    if (findings[side].fails()) break;
    const std::int64_t nodes = std::min(turn == 1 ? kNodesPerTurn / 8 : kNodesPerTurn,
                                        budget.limits().nodes.value_or(kNodesPerTurn));
    findings[side] = prover.prove(position, attackers[side], nodes, budget);
    if (findings[side].wins()) break;
  }
  return findings;
}

}  // namespace

Solver::Solver(const Rules& rules, const EvaluatorFactory& guides, int threads, std::size_t bytes)
    : bytes_(bytes) {
  for (int thread = 0; thread < threads; ++thread)
    guides_.push_back(guides ? guides(rules) : nullptr);
}

void Solver::start_afresh() {
  if (table_) {
    table_->clear();
    for (Prover& prover : provers_) prover.clear();
    return;
  }
  table_ = std::make_unique<ProofTable>(bytes_ / 2);
  for (const auto& guide : guides_)
    provers_.emplace_back(*table_, bytes_ / 2 / guides_.size(), guide.get());
}

Solution Solver::solve(const Position& position, const Budget& budget) {
  if (position.is_over()) return {Proof::of_result(position)};
  if (position.rules().area() <= ExactSolver::kMostPoints) {
    ExactSolver exact(position.rules());
    const std::vector<Point> line = exact.best_line(position, budget);
    if (line.empty()) return {Proof(), {}, exact.positions(), spent_part(budget)};
    return solution_of(position, line, exact.positions());
  }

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
  return prove(position, budget);
}

std::int64_t Solver::nodes() const {
  std::int64_t total = 0;
  for (const Prover& prover : provers_) total += prover.nodes();
  return total;
}

Solution Solver::prove(const Position& position, const Budget& budget) {
  start_afresh();
  const std::int64_t before = nodes();
  std::stop_source done;
  std::array<Finding, 2> findings;
  run_workers(static_cast<int>(provers_.size()), done.get_token(),
              [&](int thread, const std::stop_token& stop) {
                const auto found =
                    attack_in_turns(provers_[thread], position, budget.or_until(stop));
                const bool settled =
                    found[0].wins() || found[1].wins() || (found[0].fails() && found[1].fails());
                if (settled && done.request_stop()) findings = found;
              });
  if (findings[0].fails() && findings[1].fails() && !position.rules().is_free())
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
  const int stones = std::max(findings[wins ? 0 : 1].stones, static_cast<int>(line.size()));
  return {wins ? Proof::win(stones) : Proof::loss(stones), std::move(line), nodes() - before};
}

}  // namespace tengen
