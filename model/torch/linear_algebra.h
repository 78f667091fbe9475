// What the optimizer needs of LibTorch's linear algebra. Each call keeps to the calling thread.
#pragma once

#include <cstdint>
#include <span>

namespace tengen {

// Turns a matrix of `rows` rows into one with the same singular vectors and singular values near 1,
// by the Newton-Schulz iteration of Jordan et al., "Muon" (2024).
void orthogonalise(std::span<float> matrix, std::int64_t rows);

// An eigenvector's entries are 0 below this, which is far below the rounding error. That keeps
// their products from being denormal.
inline constexpr double kNegligibleEntry = 1e-9;

// Stores orthonormal eigenvectors of a symmetric matrix of `size` rows, one after another. It
// stores nothing if the matrix is not finite or the iteration does not converge.
void find_eigenvectors(const float* matrix, std::int64_t size, float* eigenvectors);

}  // namespace tengen
