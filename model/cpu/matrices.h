// The optimizer's linear algebra, in this processor's widest vectors. No result depends on where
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

// Stores orthonormal eigenvectors of a symmetric matrix one after another, in no particular order.
// It stores nothing if the matrix is not finite or the iteration does not converge.
void find_eigenvectors(const float* matrix, std::ptrdiff_t size, float* eigenvectors);

}  // namespace tengen
