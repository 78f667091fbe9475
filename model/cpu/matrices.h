// The optimizer's matrix products, in this processor's widest vectors. No result depends on where
// the numbers lie in memory.
#pragma once

#include <cstddef>

namespace tengen {

// A matrix with any strides, so that transposing it copies nothing.
struct MatrixView {
  const float* values;
  std::ptrdiff_t rows;
  std::ptrdiff_t columns;
  std::ptrdiff_t row_step;
  std::ptrdiff_t column_step;
};

// Stores the matrix row after row.
void copy_matrix(const MatrixView& matrix, float* rows);

// Stores the product row after row. It is fastest if the rows of `right` are contiguous and their
// length is a multiple of 16.
void multiply_matrices(const MatrixView& left, const MatrixView& right, float* product);

}  // namespace tengen
