#include "model/torch/linear_algebra.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/addmm.h>
#include <ATen/ops/hardshrink.h>
#include <ATen/ops/linalg_eigh.h>
#include <c10/core/InferenceMode.h>

#include "model/torch/tensors.h"

namespace tengen {

void orthogonalise(std::span<float> matrix, std::int64_t rows) {
  constexpr int kIterations = 5;
  constexpr std::array kCoefficients = {3.4445, -4.7750, 2.0315};
  use_this_thread_only();
  const c10::InferenceMode no_gradients;
  at::Tensor result = tensor_of(matrix).view({rows, -1});
  result = result / (result.norm() + 1e-12);
  // The products are smaller for a wide matrix than for a tall one.
  const bool tall = rows > result.size(1);
  if (tall) result = result.t();
  for (int iteration = 0; iteration < kIterations; ++iteration) {
    const at::Tensor square = result.mm(result.t());
    result =
        at::addmm(result, at::addmm(square, square, square, kCoefficients[1], kCoefficients[2]),
                  result, kCoefficients[0]);
  }
  copy_to(matrix, tall ? result.t() : result);
}

void find_eigenvectors(const float* matrix, std::int64_t size, float* eigenvectors) {
  use_this_thread_only();
  const c10::InferenceMode no_gradients;
  const auto entries = static_cast<std::size_t>(size * size);
  // In floats, LAPACK underflows on some matrices of low rank, and returns NaNs without an error.
  const at::Tensor given = tensor_of({matrix, entries}).view({size, size}).to(at::kDouble);
  const auto is_finite = [](const at::Tensor& tensor) {
    return std::isfinite(tensor.sum().item<double>());
  };
  if (!is_finite(given)) return;
  try {
    const at::Tensor columns = std::get<1>(at::linalg_eigh(given));
    if (is_finite(columns))
      copy_to({eigenvectors, entries}, at::hardshrink(columns.t(), kNegligibleEntry));
  } catch (const c10::Error&) {
    return;
  }
}

}  // namespace tengen
