#include "search/tactics/settle.h"

namespace tengen {

Settlement settle(const Position& position, VcfSolver& vcf, int nodes) {
  const Assessment assessment = assess(position);
  if (!assessment.proof.is_known() && assessment.has_fours) {
    const Proof proof = vcf.find(position.board(), position.to_move(), {.nodes = nodes});
    if (proof.is_win()) return {proof, vcf.line().front(), assessment.moves};
  }
  const bool is_open = !assessment.proof.is_known() && assessment.moves.size() > 1;
  return {assessment.proof, is_open ? Point() : assessment.moves.first(), assessment.moves};
}

Refutation refute_by_vcf(const Position& position, const PointSet& moves, VcfSolver& vcf,
                         int nodes) {
  Refutation refutation;
  if (position.rules().stones_per_turn != 1 || !position.rules().is_free()) return refutation;
  const Color attacker = opposite(position.to_move());
  const Proof threat = vcf.find(position.board(), attacker, {.nodes = nodes});
  if (!threat.is_win()) return refutation;
  refutation.proof = threat.one_stone_earlier(false);
  Board board = position.board();
  for (const Point move : moves) {
    if (vcf.still_wins(board, move)) refutation.moves.insert(move);
  }
  return refutation;
}

}  // namespace tengen
