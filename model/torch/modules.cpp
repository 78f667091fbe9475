#include "model/torch/modules.h"

#include <ATen/Parallel.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/from_blob.h>
#include <ATen/ops/linear.h>

namespace tengen {

at::Tensor NetOutput::joined() const { return at::cat({logits, raw_values.unsqueeze(1)}, 1); }

void use_this_thread_only() {
  // OpenMP and MKL keep the count per thread.
  thread_local const bool done = (at::set_num_threads(1), true);
  static_cast<void>(done);
}

at::Device torch_device(const Device& device) {
  return device.gpu ? at::Device(at::kCUDA, static_cast<c10::DeviceIndex>(*device.gpu)) : at::kCPU;
}

at::ScalarType torch_type(Precision precision) {
  return precision == Precision::Bfloat16 ? at::kBFloat16 : at::kFloat;
}

at::Tensor tensor_of(std::span<const float> values, at::Device device) {
  const at::Tensor tensor = at::empty({std::ssize(values)});
  std::ranges::copy(values, tensor.data_ptr<float>());
  return tensor.to(device);
}

void copy_to(std::span<float> values, const at::Tensor& tensor) {
  at::from_blob(values.data(), tensor.sizes()).copy_(tensor);
}

Weights weights_of(const Net& net, at::Device device) {
  // All in one trip to the device.
  return weights_of(net.layout, tensor_of(net.weights, device));
}

Weights weights_of(const Layout& layout, const at::Tensor& all) {
  Weights weights;
  for (const TensorSpec& spec : layout.tensors)
    weights[spec.name] = all.narrow(0, spec.offset, spec.size).view(spec.shape).clone();
  return weights;
}

at::Tensor linear(const Weights& weights, const std::string& layer, const at::Tensor& input) {
  const auto bias = weights.find(layer + ".bias");
  return at::linear(input, weights.at(layer + ".weight"),
                    bias == weights.end() ? at::Tensor() : bias->second);
}

}  // namespace tengen
