#include "model/torch/tensors.h"

#include <ATen/Parallel.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/from_blob.h>

namespace tengen {

void use_this_thread_only() {
  // OpenMP and MKL keep the count per thread.
  thread_local const bool done = (at::set_num_threads(1), true);
  static_cast<void>(done);
}

at::ScalarType torch_type(FloatType type) {
  return type == FloatType::Bfloat16 ? at::kBFloat16 : at::kFloat;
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
  // They make one trip to the device together.
  const at::Tensor all = tensor_of(net.weights, device);
  Weights weights;
  for (const TensorSpec& spec : net.plan.layout.tensors)
    weights[spec.name] = all.narrow(0, spec.offset, spec.size).view(spec.shape).clone();
  return weights;
}

}  // namespace tengen
