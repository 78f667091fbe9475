// A plan in plain LibTorch operations. All faster code is tested against it, and a GPU runs it
// unless it has kernels for the plan. Only for use within model/.
#pragma once

#include "model/torch/batch.h"

namespace tengen {

// The patterns with these numbers, read forwards and backwards: [reading, pattern, input].
at::Tensor perceptron_inputs(const Rules& rules, const at::Tensor& patterns);
// Their entries in a pattern net's table: [pattern, features and then any gates].
at::Tensor run_perceptron(const Weights& weights, const at::Tensor& inputs);

// Each head's outputs, as [position, row or 1]. It runs where the weights are, with any
// convolutions in `type`. If it `learns`, it leaves the batch's statistics in the weights' batch
// norm.
std::vector<at::Tensor> run_plan(const Plan& plan, const Rules& rules, const Weights& weights,
                                 const Batch& batch, at::ScalarType type, bool learns = false);

// A net that only plays.
class TorchNet {
 public:
  // As it is defined, on the CPU.
  explicit TorchNet(const Net& net);
  // Prepared for speed: its table of patterns is made once, batch norm is folded into its
  // convolutions, and their channels come last, as cuDNN wants them.
  TorchNet(const Net& net, at::Device device, at::ScalarType type);

  // Becomes another net of the same shape, without moving any tensor.
  void assign(const TorchNet& other);

  // [position, the rows' logits and then the value before its tanh], on the net's device.
  at::Tensor operator()(const Batch& batch) const;

 private:
  Plan plan_;
  Rules rules_;
  at::ScalarType type_ = at::kFloat;
  Weights weights_;
};

// Runs a net for one thread. Its result is as TorchNet's, but on the CPU, and lasts until the next
// call. It may have more positions than the batch.
using Runner = std::function<at::Tensor(const Batch&)>;
using RunnerFactory = std::function<Runner()>;

}  // namespace tengen
