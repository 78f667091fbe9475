// Evaluates a resnet with vector instructions chosen at run time, and without LibTorch. It takes
// one position at a time, so that its features stay in the core's own cache.
#pragma once

#include "model/net.h"

namespace tengen {

EvaluatorFactory resnet_evaluators(const Net& net);

}  // namespace tengen
