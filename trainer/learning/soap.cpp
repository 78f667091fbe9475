#include "trainer/learning/soap.h"

#include <Eigen/Eigenvalues>

#include "trainer/learning/adam.h"

namespace tengen {
namespace {

using Matrix = Eigen::MatrixXf;
using ByRows = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

// The bases are found anew at every step before this one, and then at each multiple of it.
constexpr std::int64_t kStepsPerBasis = 16;

// So that one rate suits this and Muon.
constexpr float kScale = 0.6F;

// `joined` and `store` convert between a stored layer and a matrix whose last column is the bias.
Matrix joined(const float* values, Eigen::Index outputs, Eigen::Index inputs) {
  Matrix matrix(outputs, inputs + 1);
  matrix << Eigen::Map<const ByRows>(values, outputs, inputs),
      Eigen::Map<const Eigen::VectorXf>(values + outputs * inputs, outputs);
  return matrix;
}

void store(const Matrix& matrix, float* values) {
  const Eigen::Index inputs = matrix.cols() - 1;
  Eigen::Map<ByRows>(values, matrix.rows(), inputs) = matrix.leftCols(inputs);
  Eigen::Map<Eigen::VectorXf>(values + matrix.rows() * inputs, matrix.rows()) = matrix.rightCols(1);
}

// The outputs or the inputs. It works on copies, since Eigen's rounding depends on alignment.
class Side {
 public:
  Side(float* state, Eigen::Index size)
      : stored_(state, size, 2 * size), basis_(stored_.rightCols(size)) {
    if (basis_.isZero(0)) basis_.setIdentity();
  }

  float* end() { return stored_.data() + stored_.size(); }
  const Matrix& basis() const { return basis_; }

  void observe(const Matrix& covariance) {
    auto mean = stored_.leftCols(basis_.cols());
    mean = (kSecondDecay * mean + (1 - kSecondDecay) * covariance).unaryExpr(&flushed);
  }

  // Returns the share that each new direction has of each old one.
  Matrix renew_basis() {
    const Matrix mean = stored_.leftCols(basis_.cols());
    const Matrix old = basis_;
    if (const Eigen::SelfAdjointEigenSolver<Matrix> solver(mean); solver.info() == Eigen::Success)
      basis_ = solver.eigenvectors().unaryExpr(
          [](float entry) { return std::abs(entry) < 1e-9F ? 0 : entry; });
    stored_.rightCols(basis_.cols()) = basis_;
    return (basis_.transpose() * old).cwiseAbs2();
  }

 private:
  Eigen::Map<Matrix> stored_;
  Matrix basis_;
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
  const auto rotated = [&](const Matrix& matrix) -> Matrix {
    return outputs.basis().transpose() * matrix * inputs.basis();
  };
  const Matrix first =
      (kFirstDecay * read(moments.first) + (1 - kFirstDecay) * slope).unaryExpr(&flushed);
  Matrix second =
      kSecondDecay * read(moments.second) + (1 - kSecondDecay) * rotated(slope).cwiseAbs2();
  const AdamScales scales(step);
  const Matrix change = kScale * scales.first * rotated(first).array() /
                        ((scales.second * second.array()).sqrt() + kEpsilon);
  store(outputs.basis() * change * inputs.basis().transpose(), gradient.data());

  outputs.observe(slope * slope.transpose());
  inputs.observe(slope.transpose() * slope);
  if (step < kStepsPerBasis || step % kStepsPerBasis == 0)
    second = outputs.renew_basis() * second * inputs.renew_basis().transpose();
  store(first, moments.first);
  store(second.unaryExpr(&flushed), moments.second);
}

}  // namespace tengen
