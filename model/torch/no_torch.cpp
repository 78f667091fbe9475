// Stands in for this folder in the Python module, since our LibTorch and the one that `import
// torch` loads cannot share a process. Every net still plays, and `pairs` and `cells` nets still
// train.
#include <Eigen/Eigenvalues>
#include <algorithm>

#include "model/cpu/gradients.h"
#include "model/torch/backend.h"
#include "model/torch/linear_algebra.h"
#include "support/text.h"

namespace tengen {
namespace {

[[noreturn]] void refuse_torch(std::string_view job) {
  throw InputError(
      "{} needs Tengen's LibTorch, which cannot run inside Python; with a game in Python, use a "
      "cells net on the CPU, or a PyTorch module of your own",
      job);
}

void require_cpu_gradients(const Plan& plan) {
  if (!has_cpu_gradients(plan)) refuse_torch("training this kind of net");
}

}  // namespace

Device open_device(std::string_view name, int /*local_rank*/) {
  if (lower_case(trim(name)) != "cpu") refuse_torch("any device but cpu");
  return {};
}

std::string torch_version() { return "none"; }

bool plays_on_gpu(const NetShape& /*shape*/, const Device& /*device*/) { return false; }

EvaluatorFactory fastest_evaluators(const Net& net, int threads, const Device& /*device*/) {
  return cpu_evaluators(net, threads);
}

EvaluatorFactory player_evaluators(const Net& net, int threads, const Device& /*device*/) {
  return cpu_evaluators(net, threads);
}

EvaluatorFactory plain_evaluators(const Net& /*net*/) { refuse_torch("the plain benchmark"); }

std::vector<double> sum_gradients(const Net& net, std::span<const Sample> samples,
                                  std::span<float> gradient) {
  require_cpu_gradients(net.plan);
  std::ranges::fill(gradient, 0.0F);
  return add_gradients(net, samples, gradient);
}

GradientSum gpu_gradients(const Net& /*start*/, const Device& /*device*/, ThreadPool& /*pool*/) {
  refuse_torch("a GPU");
}

std::size_t bytes_per_sample(const NetShape& shape, const Rules& rules) {
  require_cpu_gradients(plan_of(shape, rules));
  return 0;
}

void orthogonalise(std::span<float> /*matrix*/, std::int64_t /*rows*/) { refuse_torch("Muon"); }

void find_eigenvectors(const float* matrix, std::int64_t size, float* eigenvectors) {
  const Eigen::MatrixXd given = Eigen::MatrixXf::Map(matrix, size, size).cast<double>();
  if (!given.allFinite()) return;
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(given);
  if (solver.info() != Eigen::Success || !solver.eigenvectors().allFinite()) return;
  const auto columns = solver.eigenvectors().array();
  Eigen::MatrixXf::Map(eigenvectors, size, size) =
      (columns.abs() > kNegligibleEntry).select(columns, 0).cast<float>();
}

}  // namespace tengen
