// A `lines` net in LibTorch.
#pragma once

#include "model/torch/definition.h"

namespace tengen::lines {

Definition definition();

}  // namespace tengen::lines
