#include "trainer/learning/soap.h"

#include <Eigen/Eigenvalues>

#include "model/cpu/matrices.h"
#include "model/torch/linear_algebra.h"
#include "support/random.h"
#include "tests/helpers/nets.h"

namespace tengen {
namespace {

using Eigen::MatrixXd;
using Eigen::MatrixXf;

MatrixXf random_matrix(Eigen::Index rows, Eigen::Index columns, Random& random) {
  MatrixXf matrix(rows, columns);
  for (float& entry : std::span(matrix.data(), matrix.size()))
    entry = static_cast<float>(2 * random.uniform() - 1);
  return matrix;
}

void expect_eigenvectors_are_found(const MatrixXf& matrix) {
  MatrixXf found = MatrixXf::Zero(matrix.rows(), matrix.rows());
  find_eigenvectors(matrix.data(), matrix.rows(), found.data());
  const MatrixXd basis = found.cast<double>();
  EXPECT_TRUE(MatrixXd(basis.transpose() * basis).isIdentity(1e-5));
  MatrixXd rotated = basis.transpose() * matrix.cast<double>() * basis;
  const double largest = rotated.cwiseAbs().maxCoeff();
  rotated.diagonal().setZero();
  EXPECT_LE(rotated.cwiseAbs().maxCoeff(), 1e-5 * largest);
}

TEST(Eigenvectors, AreFoundAtAnyRankAndScale) {
  Random random(1);
  for (const int size : {1, 2, 3, 16, 33, 70}) {
    for (const int rank : {0, 1, size / 2, 2 * size}) {
      SCOPED_TRACE(testing::Message() << size << " rows of rank " << rank);
      MatrixXf factor = random_matrix(size, rank, random);
      for (const float scale : {1e-14F, 1.0F, 1e17F})
        expect_eigenvectors_are_found((scale * factor) * (scale * factor).transpose());
      // Some units are dead, and others all but dead.
      for (int row = 0; row < size; ++row)
        factor.row(row) *= random.chance(0.2) ? 0 : std::exp2f(-40.0F * row / size);
      expect_eigenvectors_are_found(factor * factor.transpose());
    }
  }
}

// A net that has just grown has such covariances.
TEST(Eigenvectors, AreFoundWhenMostUnitsAreDead) {
  Random random(1);
  for (int trial = 0; trial < 400 && !HasFailure(); ++trial) {
    MatrixXf factor = random_matrix(48, 16, random);
    for (int row = 0; row < factor.rows(); ++row)
      factor.row(row) *= random.chance(0.7) ? 0 : std::exp2f(-8 - 8 * random.uniform());
    expect_eigenvectors_are_found(factor * factor.transpose());
  }
}

TEST(Eigenvectors, AreLeftAloneIfTheMatrixIsNotFinite) {
  for (const float bad : {NAN, INFINITY}) {
    const std::vector<float> matrix = {1, 2, 2, bad};
    std::vector<float> found(4, 7);
    find_eigenvectors(matrix.data(), 2, found.data());
    EXPECT_THAT(found, testing::Each(7));
  }
}

// SOAP as it is defined, in doubles. The bias is the last column.
class PlainSoap {
 public:
  PlainSoap(int rows, int columns)
      : first_(MatrixXd::Zero(rows, columns)),
        second_(first_),
        output_covariance_(MatrixXd::Zero(rows, rows)),
        input_covariance_(MatrixXd::Zero(columns, columns)),
        outputs_(MatrixXd::Identity(rows, rows)),
        inputs_(MatrixXd::Identity(columns, columns)) {}

  MatrixXd direction(const MatrixXd& gradient, int step) {
    first_ = 0.9 * first_ + 0.1 * gradient;
    second_ = 0.997 * second_ + 0.003 * rotated(gradient).cwiseAbs2();
    const MatrixXd in_bases = 0.6 * rotated(first_).array() / (1 - std::pow(0.9, step)) /
                              ((second_.array() / (1 - std::pow(0.997, step))).sqrt() + 1e-6);
    MatrixXd change = outputs_ * in_bases * inputs_.transpose();
    output_covariance_ = 0.997 * output_covariance_ + 0.003 * gradient * gradient.transpose();
    input_covariance_ = 0.997 * input_covariance_ + 0.003 * gradient.transpose() * gradient;
    if (step < 16 || step % 16 == 0) {
      second_ = renew(outputs_, output_covariance_) * second_ *
                renew(inputs_, input_covariance_).transpose();
    }
    return change;
  }

 private:
  MatrixXd rotated(const MatrixXd& matrix) const { return outputs_.transpose() * matrix * inputs_; }
  static MatrixXd renew(MatrixXd& basis, const MatrixXd& covariance) {
    const MatrixXd old = basis;
    basis = Eigen::SelfAdjointEigenSolver<MatrixXd>(covariance).eigenvectors();
    return (basis.transpose() * old).cwiseAbs2();
  }

  MatrixXd first_;
  MatrixXd second_;
  MatrixXd output_covariance_;
  MatrixXd input_covariance_;
  MatrixXd outputs_;
  MatrixXd inputs_;
};

std::vector<float> as_stored(const MatrixXf& layer) {
  std::vector<float> values;
  for (Eigen::Index row = 0; row < layer.rows(); ++row) {
    for (Eigen::Index at = 0; at + 1 < layer.cols(); ++at) values.push_back(layer(row, at));
  }
  for (const float bias : layer.col(layer.cols() - 1)) values.push_back(bias);
  return values;
}

TEST(Soap, TakesThePlainStepsWhereverItsStateLies) {
  for_each_instruction_set([] {
    for (const auto& [outputs, inputs] : {std::pair(32, 48), std::pair(21, 6)}) {
      const TensorSpec spec{.name = "layer", .shape = {outputs, inputs}};
      const int size = outputs * (inputs + 1);
      std::vector<float> state(2 * size + soap_state_size(spec));
      std::vector<float> shifted(state.size() + 1);
      PlainSoap plain(outputs, inputs + 1);
      Random random(1);
      // The first steps are left out, because a covariance of low rank has many eigenbases.
      for (int step = 17; step <= 50; ++step) {
        const MatrixXf gradient = random_matrix(outputs, inputs + 1, random);
        const auto direction = [&](float* values) {
          std::vector<float> change = as_stored(gradient);
          soap_direction(spec, change, {values, values + size}, values + 2 * size, step);
          return change;
        };
        const std::vector<float> change = direction(state.data());
        ASSERT_EQ(direction(&shifted[1]), change);
        ASSERT_THAT(change,
                    testing::Pointwise(
                        testing::FloatNear(2e-3F),
                        as_stored(plain.direction(gradient.cast<double>(), step).cast<float>())));
      }
    }
  });
}

}  // namespace
}  // namespace tengen
