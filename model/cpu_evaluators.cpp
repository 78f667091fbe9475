#include "model/cpu_evaluators.h"

#include <cmath>
#include <numeric>
#include <stdexcept>

namespace tengen {

void check_finite(const Evaluation& evaluation) {
  const std::span logits = std::span(evaluation.logits).first(evaluation.rated.size());
  if (!std::isfinite(std::reduce(logits.begin(), logits.end(), evaluation.value)))
    throw std::runtime_error("the net's output is not a finite number (NaN)");
}

}  // namespace tengen
