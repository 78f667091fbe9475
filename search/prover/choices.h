// The prover's move generation, with heuristic proof numbers as in df-pn+. Nothing here can make a
// proof false, since the prover itself checks that every defence is met.
#pragma once

#include <span>

#include "search/evaluator.h"
#include "search/tactics/assess.h"

namespace tengen {

struct Choice {
  Point move;
  // The child's proof number until it has been searched.
  float initial_proof_number = 1;
  // Multiplies the child's proof number, so that a line of unlikely moves is put off however easy
  // each looks. The idea is that of Levin tree search (Orseau et al., 2018).
  float penalty = 1;
};
using Choices = InlineVector<Choice, kMaxPoints>;

// A VCT search tries no quiet moves. It is narrow, so it finds long wins that the net misses.
enum class Attacks : std::uint8_t { All, Vct };

class MoveChooser {
 public:
  // Without an `evaluator`, moves are judged by the shapes that they make.
  explicit MoveChooser(Evaluator* evaluator) : evaluator_(evaluator) {}

  void attacks(const Position& position, const Assessment& assessment, Attacks kind,
               Choices& choices);
  // Lists the likeliest defences where any is possible. `threat` is the attacker's VCF, if any.
  void free_defences(const Position& position, const Assessment& assessment,
                     std::span<const Point> threat, Choices& choices);
  // Lists all of `moves`, for a game whose attacks cannot be told by their shapes.
  void all_moves(const Position& position, const PointSet& moves, bool attacks, Choices& choices);
  static void add_unweighted(const PointSet& moves, Choices& choices);

  std::int64_t evaluations() const { return evaluations_; }

 private:
  void attacks_by_net(const Position& position, const Assessment& assessment,
                      const PointSet& threats, bool quiet, Choices& choices);
  // Fills `logit_gaps_` for `moves`, and returns the net's value for the side to move.
  float evaluate_moves(const Position& position, const PointSet& moves);
  PointSet likeliest(const PointSet& moves, int count) const;

  Evaluator* evaluator_;
  std::int64_t evaluations_ = 0;
  Evaluation evaluation_;
  // For each slot, how far the move's logit is below the best one.
  std::array<float, Point::kSlots> logit_gaps_{};
};

}  // namespace tengen
