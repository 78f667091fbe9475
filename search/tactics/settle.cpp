#include "search/tactics/settle.h"

namespace tengen {

Settlement settle(const Position& position, FourSolver& fours, int nodes) {
  const Assessment assessment = assess(position);
  if (!assessment.proof.is_known() && assessment.has_fours) {
    const Proof proof = fours.find(position.board(), position.to_move(), {.nodes = nodes});
    if (proof.is_win()) return {proof, fours.line().front(), assessment.moves};
  }
  const bool is_open = !assessment.proof.is_known() && assessment.moves.size() > 1;
  return {assessment.proof, is_open ? Point() : assessment.moves.first(), assessment.moves};
}

}  // namespace tengen
