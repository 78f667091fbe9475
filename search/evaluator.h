// The interface between search and nets. A search hands out leaves and takes evaluations; whoever
// drives it passes them through an Evaluator.
#pragma once

#include <functional>
#include <memory>
#include <span>

#include "game/position.h"

namespace tengen {

// The net's input: a position as the side to move sees it.
struct Observation {
  PointSet own;
  PointSet opponent;
  // Black's forbidden points, whoever is to move. In other games whose moves place stones, the
  // empty points that are no legal move.
  PointSet forbidden;
  // The phase is 1 for the second stone of a turn, and for White in an asymmetric game.
  int phase = 0;
  bool is_forbidden_to_mover = true;
  // Only a game with mechanics has these: its own planes, and the legal moves.
  std::vector<PointSet> extra{};
  PointSet legal{};
};

inline bool has_phases(const Rules& rules) {
  return rules.stones_per_turn == 2 || rules.fouls != nullptr || !rules.is_free();
}

Observation observe(const Position& position);

struct Leaf {
  Observation observation;
  // The moves that the search wants a policy for.
  PointSet moves;
};

struct Evaluation {
  // The value is from -1 to 1, for the side to move.
  float value = 0;
  // The leaf's moves that the net has a logit for. The others get a tiny prior.
  PointSet rated{};
  // The policy logits of `rated`, in that set's order.
  std::array<float, kMaxPoints> logits{};
};

// An evaluator serves one board size and one thread.
class Evaluator {
 public:
  virtual ~Evaluator() = default;
  // The two spans have the same length.
  virtual void evaluate(std::span<const Leaf> leaves, std::span<Evaluation> evaluations) = 0;
  // Whether a batch is faster than its leaves one by one. If not, a leaf's result is also the
  // same to the bit in any batch.
  virtual bool gains_from_batches() const = 0;
};

// Makes evaluators that share one prepared net. It may be called from any thread.
using EvaluatorFactory = std::function<std::unique_ptr<Evaluator>(const Rules&)>;

}  // namespace tengen
