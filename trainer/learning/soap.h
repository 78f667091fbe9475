// SOAP (Vyas et al., arXiv 2409.11321): Adam, in the eigenbases of the gradient's two covariances.
// A small net learns its value from far fewer samples this way than by Muon.
#pragma once

#include <span>

#include "model/plan/layout.h"

namespace tengen {

// What SOAP keeps for a layer beside Adam's moments: a covariance and a basis for its outputs, and
// for its inputs with the bias as one more. All zeros is a fresh start.
inline std::size_t soap_state_size(const TensorSpec& weights) {
  const std::size_t outputs = weights.shape[0];
  const std::size_t inputs = weights.shape[1] + 1;
  return 2 * (outputs * outputs + inputs * inputs);
}

// Where the state for one of the layout's layers begins, or without one, where all of it ends.
inline std::size_t soap_offset(const Layout& layout, const TensorSpec* weights = nullptr) {
  std::size_t offset = 0;
  for (const TensorSpec& spec : layout.tensors) {
    if (&spec == weights) break;
    offset += spec.update == Update::Soap ? soap_state_size(spec) : 0;
  }
  return offset;
}

// Each has a layer's weights and then its bias.
struct SoapMoments {
  float* first;
  // In the bases.
  float* second;
};

// Turns the gradient of a layer's weights and bias into the change for a learning rate of 1.
// Steps count from 1.
void soap_direction(const TensorSpec& weights, std::span<float> gradient, SoapMoments moments,
                    float* state, std::int64_t step);

}  // namespace tengen
