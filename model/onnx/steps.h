// A plan as a part of an ONNX graph. Cells are numbered as by Rules::cell.
#pragma once

#include "model/net.h"
#include "model/onnx/sites.h"

namespace tengen::onnx {

struct Output {
  // Each head's outputs, as [position, cell or 1, 1].
  std::vector<Value> heads;
  // [position, cell], with a 1 for each empty point that the net rates.
  Value rated;
};

Output add_plan(Graph& graph, const Net& net, const Rules& rules, const Input& input);

}  // namespace tengen::onnx
