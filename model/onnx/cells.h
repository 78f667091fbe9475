// The rows and classes of a `cells` net's sites, as input/cells.h describes them.
#pragma once

#include "model/onnx/sites.h"

namespace tengen::onnx {

// All are indices.
struct CellIndices {
  // [position, cell, one of ten]
  Value rows;
  // [cell, direction]
  Value neighbours;
  // [position, cell, direction]
  Value classes;
};

CellIndices read_cells(Graph& graph, const Rules& rules, const Input& input);

}  // namespace tengen::onnx
