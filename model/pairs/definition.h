// A `pairs` net in LibTorch.
#pragma once

#include "model/torch/definition.h"

namespace tengen::pairs {

Definition definition();

}  // namespace tengen::pairs
