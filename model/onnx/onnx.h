// A net as an ONNX model. docs/exporting.md describes its input and outputs.
#pragma once

#include "model/net.h"

namespace tengen {

// For the board of `rules`, which must be the net's game.
std::string encode_onnx(const Net& net, const Rules& rules);

}  // namespace tengen
