#include "model/cpu_evaluators.h"

#include <cmath>
#include <numeric>
#include <stdexcept>

#include "model/resnet/baked.h"
#include "model/lines/evaluator.h"
#include "model/lines/patterns.h"
#include "model/resnet/evaluator.h"

namespace tengen {

EvaluatorFactory cpu_evaluators(const Net& net, int threads) {
  return net.shape.kind == NetKind::Lines ? line_evaluators(net, threads) : resnet_evaluators(net);
}

std::size_t prepared_bytes(const NetShape& shape, const Rules& rules) {
  if (shape.kind == NetKind::Resnet) return sizeof(float) * layout_of(shape).size * kPatchArea / 9;
  return 2 * sizeof(std::int16_t) * shape.channels * pattern_count(rules);
}

void check_finite(const Evaluation& evaluation) {
  const std::span logits = std::span(evaluation.logits).first(evaluation.rated.size());
  if (!std::isfinite(std::reduce(logits.begin(), logits.end(), evaluation.value)))
    throw std::runtime_error("the net's output is not a finite number (NaN)");
}

}  // namespace tengen
