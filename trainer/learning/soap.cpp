#include "trainer/learning/soap.h"

#include <Eigen/Core>
#include <algorithm>

#include "model/cpu/matrices.h"
#include "model/torch/linear_algebra.h"
#include "trainer/learning/adam.h"

namespace tengen {
namespace {

using Matrix = Eigen::MatrixXf;

// The bases are found anew at every step before this one, and then at each multiple of it.
constexpr std::int64_t kStepsPerBasis = 16;

// So that one rate suits this and Muon.
constexpr float kScale = 0.6F;

// `joined` and `store` convert between a stored layer and a matrix whose last column is the bias.
Matrix joined(const float* values, Eigen::Index outputs, Eigen::Index inputs) {
  Matrix matrix(outputs, inputs + 1);
  copy_matrix({values, inputs, outputs, 1, inputs}, matrix.data());
  std::copy_n(values + outputs * inputs, outputs, &matrix(0, inputs));
  return matrix;
}

void store(const Matrix& matrix, float* values) {
  const Eigen::Index outputs = matrix.rows();
  const Eigen::Index inputs = matrix.cols() - 1;
  copy_matrix({matrix.data(), outputs, inputs, 1, outputs}, values);
  std::copy_n(&matrix(0, inputs), outputs, values + outputs * inputs);
}

template <class Any>
MatrixView transposed_view(const Any& matrix) {
  return {matrix.data(), matrix.cols(), matrix.rows(), matrix.colStride(), matrix.rowStride()};
}

// Eigen's own product would use only the vector instructions that every processor has. A matrix
// that is stored by columns is its transpose stored by rows.
template <class Left, class Right>
Matrix times(const Left& left, const Right& right) {
  Matrix product(left.rows(), right.cols());
  multiply_matrices(transposed_view(right), transposed_view(left), product.data());
  return product;
}

void update_mean(float* mean, std::span<const float> newest, float decay) {
  for (std::size_t at = 0; at < newest.size(); ++at)
    mean[at] = flushed(decay * mean[at] + (1 - decay) * newest[at]);
}

// The stored covariance and basis of the outputs or of the inputs.
class Side {
 public:
  Side(float* state, Eigen::Index size)
      : covariance_(state), basis_(state + size * size, size, size) {
    if (basis_.col(0).isZero(0)) basis_.setIdentity();
  }

  float* end() { return basis_.data() + basis_.size(); }
  const Eigen::Map<Matrix>& basis() const { return basis_; }

  void observe(const Matrix& covariance) {
    update_mean(covariance_, {covariance.data(), covariance.data() + covariance.size()},
                kSecondDecay);
  }

  // Returns the share that each old direction has in each new one.
  Matrix renew_basis() {
    const Matrix old = basis_;
    find_eigenvectors(covariance_, basis_.cols(), basis_.data());
    return times(old.transpose(), basis_).cwiseAbs2();
  }

 private:
  float* covariance_;
  Eigen::Map<Matrix> basis_;
};

}  // namespace

void soap_direction(const TensorSpec& weights, std::span<float> gradient, SoapMoments moments,
                    float* state, std::int64_t step) {
  const auto read = [&](const float* values) {
    return joined(values, weights.shape[0], weights.shape[1]);
  };
  const Matrix slope = read(gradient.data());
  Side outputs(state, slope.rows());
  Side inputs(outputs.end(), slope.cols());
  const auto rotated = [&](const Matrix& matrix) {
    return times(times(outputs.basis().transpose(), matrix), inputs.basis());
  };
  update_mean(moments.first, gradient, kFirstDecay);
  Matrix second = read(moments.second);
  second = kSecondDecay * second + (1 - kSecondDecay) * rotated(slope).cwiseAbs2();
  const AdamScales scales(step);
  // Eigen's rounding depends on alignment, so its arithmetic is only ever on its own matrices.
  const Matrix change = kScale * scales.first * rotated(read(moments.first)).array() /
                        ((scales.second * second.array()).sqrt() + kEpsilon);
  store(times(times(outputs.basis(), change), inputs.basis().transpose()), gradient.data());

  outputs.observe(times(slope, slope.transpose()));
  inputs.observe(times(slope.transpose(), slope));
  if (step < kStepsPerBasis || step % kStepsPerBasis == 0)
    second = times(times(outputs.renew_basis().transpose(), second), inputs.renew_basis());
  for (float& moment : std::span(second.data(), second.size())) moment = flushed(moment);
  store(second, moments.second);
}

}  // namespace tengen
