// Which moves the prover tries, and its first guess at the work of proving each. Nothing here can
// make a proof false: the prover itself sees to it that every defence is met.
#pragma once

#include <span>

#include "search/evaluator.h"
#include "search/tactics/assess.h"

namespace tengen {

struct Choice {
  Point move;
  // The work after it, until it has been tried.
  float guess = 1;
  // A factor for the work after it, so that a line of unlikely moves is put off however easy each
  // looks. The idea is that of Levin tree search (Orseau et al., 2018).
  float toll = 1;
};
using Choices = InlineVector<Choice, kMaxPoints>;

// With threats alone the search is narrow, and so reaches long wins that the net does not expect.
enum class Attacks : std::uint8_t { All, ThreatsAlone };

class Chooser {
 public:
  // Without a `guide` it goes by the shapes that moves make.
  explicit Chooser(Evaluator* guide) : guide_(guide) {}

  void attacks(const Position& position, const Assessment& assessment, Attacks kind,
               Choices& choices);
  // The likeliest, where the defender may play anywhere. `threat` is the attacker's win by fours,
  // if it has one.
  void free_defences(const Position& position, const Assessment& assessment,
                     std::span<const Point> threat, Choices& choices);
  // Each of them, in a game whose attacks cannot be told by their shapes.
  void all_moves(const Position& position, const PointSet& moves, bool attacks, Choices& choices);
  static void add_plainly(const PointSet& moves, Choices& choices);

  std::int64_t evaluations() const { return evaluations_; }

 private:
  void guided_attacks(const Position& position, const Assessment& assessment,
                      const PointSet& threats, bool quiet, Choices& choices);
  // Fills `doubts_` for `moves`, and returns the value for the side to move.
  float ask_guide(const Position& position, const PointSet& moves);
  PointSet likeliest(const PointSet& moves, int count) const;

  Evaluator* guide_;
  std::int64_t evaluations_ = 0;
  Evaluation evaluation_;
  // By slot, how far a move's logit is below the best.
  std::array<float, Point::kSlots> doubts_{};
};

}  // namespace tengen
