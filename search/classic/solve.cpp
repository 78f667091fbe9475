#include "search/classic/solve.h"

#include "search/classic/perfect.h"
#include "search/tactics/threat_solver.h"

namespace tengen {
namespace {

constexpr int kMostFourNodes = 1 << 30;
// Each method may go on until this share of the whole budget has gone.
constexpr double kFoursShare = 0.6;
constexpr double kThreatsShare = 0.85;

// `line` is best play to the end of the game, or empty if that is not known.
Solution solution_of(Position position, const std::vector<Point>& line, std::int64_t nodes) {
  const Color mover = position.to_move();
  for (const Point move : line) position.play(move);
  if (!position.is_over()) return {Proof(), {}, nodes};
  if (position.result() == Result::Draw) return {Proof::draw(), {}, nodes};
  const int stones = static_cast<int>(line.size());
  return {position.result() == win_for(mover) ? Proof::win(stones) : Proof::loss(stones), line,
          nodes};
}

}  // namespace

Solution solve(const Position& position, const Budget& budget) {
  if (position.is_over()) return {Proof::of_result(position)};
  if (position.rules().area() <= ExactSolver::kMostPoints) {
    ExactSolver exact(position.rules());
    const std::vector<Point> line = exact.best_line(position, budget);
    return solution_of(position, line, exact.positions());
  }

  FourSolver fours;
  const Assessment assessment = assess(position);
  const Budget for_fours = budget.share(kFoursShare);
  if (assessment.proof.is_known() ||
      (assessment.has_fours &&
       fours.find_shortest(position.board(), position.to_move(), kMostFourNodes, &for_fours)
           .is_win())) {
    Position end = position;
    for (const Point move : fours.line()) end.play(move);
    play_out_assessed(end);
    return solution_of(position, {end.moves().begin() + position.move_count(), end.moves().end()},
                       fours.total_nodes() + 1);
  }

  std::int64_t nodes = fours.total_nodes();
  std::vector<Point> line;
  for (const Color attacker : {position.to_move(), opposite(position.to_move())}) {
    const Budget share = budget.share(attacker == position.to_move() ? kThreatsShare : 1);
    ThreatSolver threats(share);
    line = threats.find_win(position, attacker);
    nodes += threats.nodes();
    if (!line.empty()) break;
  }
  return solution_of(position, line, nodes);
}

}  // namespace tengen
