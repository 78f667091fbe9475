// `resnet`: AlphaZero's tower of convolutions with batch-norm.
#pragma once

#include "model/architecture.h"

namespace tengen::resnet {

// Own stones, the opponent's, forbidden points, the phase, and ones that mark the board.
inline constexpr int kInputPlanes = 5;
inline constexpr int kValueHidden = 64;
inline constexpr float kNormEpsilon = 1e-5F;

Architecture architecture();

}  // namespace tengen::resnet
