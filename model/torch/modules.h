// What the nets' LibTorch code has in common. Only for use within model/.
#pragma once

#include <ATen/core/Tensor.h>

#include <map>
#include <span>
#include <string>

#include "model/torch/backend.h"

namespace tengen {

using Weights = std::map<std::string, at::Tensor>;

struct NetOutput {
  // [position, cell]
  at::Tensor logits;
  // [position]; the value is its tanh.
  at::Tensor raw_values;

  // [position, the cells' logits and then the raw value]
  at::Tensor joined() const;
};

// Runs a net on batches, for one board size and one thread.
class Runner {
 public:
  virtual ~Runner() = default;
  // As NetOutput::joined, on the CPU. It may have more rows, and lasts until the next call.
  virtual at::Tensor run(std::span<const Observation> observations) = 0;
};
using RunnerFactory = std::function<std::unique_ptr<Runner>(const Rules&)>;

EvaluatorFactory evaluators_of(const NetShape& shape, RunnerFactory runners);

// Keeps LibTorch from starting a pool of threads behind the calling one.
void use_this_thread_only();

at::Device torch_device(const Device& device);
at::ScalarType torch_type(Precision precision);

// Copies between the host's floats and a tensor on any device.
at::Tensor tensor_of(std::span<const float> values, at::Device device = at::kCPU);
void copy_to(std::span<float> values, const at::Tensor& tensor);

// A copy of the net's tensors. A net runs where its weights are.
Weights weights_of(const Net& net, at::Device device = at::kCPU);
Weights weights_of(const Layout& layout, const at::Tensor& all);

// The layer's bias is optional.
at::Tensor linear(const Weights& weights, const std::string& layer, const at::Tensor& input);

}  // namespace tengen
