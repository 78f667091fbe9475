#include "model/cpu/gradients.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/zeros_like.h>

#include <utility>

#include "model/cuda/program.h"
#include "model/torch/definition.h"
#include "model/torch/kernels.h"
#include "model/torch/stream.h"

namespace tengen {
namespace {

// Adds up each head's losses, and returns the gradient of `outputs`, which has each head's in turn.
at::Tensor gradient_of_outputs(const Plan& plan, std::span<const Sample> samples,
                               const Batch& batch, const at::Tensor& outputs,
                               std::span<double> losses) {
  at::Tensor gradient = at::zeros_like(outputs);
  const std::size_t rows =
      plan.reads_patterns() ? batch.patterns.size(1) : batch.sites.front().size();
  std::size_t next = 0;
  const auto offset = [&](const Head& head) {
    const Step& step = plan.steps[head.step];
    return std::exchange(next, next + (step.is_per_site ? rows : 1) * step.width);
  };
  for (std::size_t position = 0; position < samples.size(); ++position) {
    learn_heads(plan, samples[position], batch.sites[position], offset, outputs.data_ptr<float>(),
                gradient.data_ptr<float>(), losses);
  }
  return gradient;
}

std::vector<double> autograd_gradients(const Net& net, std::span<const Sample> samples,
                                       std::span<float> gradient, at::ScalarType type,
                                       at::Device device) {
  use_this_thread_only();
  const Layout& layout = net.plan.layout;
  const Weights weights = weights_of(net, device);
  for (const TensorSpec& spec : layout.tensors)
    weights.at(spec.name).set_requires_grad(spec.offset < layout.trained_size);
  InputReader reader(net.rules, net.shape);
  std::vector<double> losses(net.plan.heads.size());
  // A fast net keeps a row for each pair, so it takes a batch in parts that fit a GPU's memory
  // or a CPU's cache. Batch norm needs the whole batch.
  const std::size_t most = net.plan.is_resnet() ? samples.size() : device.is_cuda() ? 512 : 16;
  for (std::size_t first = 0; first < samples.size(); first += most) {
    const std::span part = samples.subspan(first, std::min(most, samples.size() - first));
    std::vector<Observation> observations;
    for (const Sample& sample : part) observations.push_back(sample.observation);
    const Batch batch = read_batch(net.plan, net.rules, reader, observations);
    const at::Tensor outputs =
        at::cat(run_plan(net.plan, net.rules, weights, batch, type, true), 1);
    outputs.backward(gradient_of_outputs(net.plan, part, batch, outputs.detach().cpu(), losses)
                         .to(outputs.device()));
  }

  std::vector<at::Tensor> parts;
  for (const TensorSpec& spec : layout.tensors) {
    const at::Tensor& tensor = weights.at(spec.name);
    parts.push_back((tensor.requires_grad() ? tensor.grad() : tensor).flatten());
  }
  copy_to(gradient, at::cat(parts));
  for (std::size_t at = layout.trained_size; at < layout.size; ++at)
    gradient[at] = (net.weights[at] - gradient[at]) * static_cast<float>(samples.size());
  return losses;
}

}  // namespace

std::vector<double> sum_gradients_plainly(const Net& net, std::span<const Sample> samples,
                                          std::span<float> gradient) {
  return autograd_gradients(net, samples, gradient, at::kFloat, at::kCPU);
}

GradientSum gpu_gradients(const Net& start, const Device& device, ThreadPool& pool) {
  if (has_kernels(start.plan)) return kernel_gradients(start, device, pool);
  return [stream = std::shared_ptr(open_stream(device, StreamUse::Learning))](
             const Net& net, std::span<const Sample> samples, std::span<float> gradient) {
    std::vector<double> losses;
    stream->queue([&] {
      losses = autograd_gradients(net, samples, gradient, at::kBFloat16, stream->device());
    });
    return losses;
  };
}

std::vector<double> sum_gradients(const Net& net, std::span<const Sample> samples,
                                  std::span<float> gradient) {
  if (!has_cpu_gradients(net.plan)) return sum_gradients_plainly(net, samples, gradient);
  std::ranges::fill(gradient, 0.0F);
  return add_gradients(net, samples, gradient);
}

std::size_t bytes_per_sample(const NetShape& shape, const Rules& rules) {
  const Plan plan = plan_of(shape, rules);
  if (has_cpu_gradients(plan)) return 0;
  // LibTorch keeps two copies of most results, more of those with a row for each direction or pair,
  // and a few for the heads.
  std::size_t features = std::size_t{4} * shape.channels;
  for (const Step& step : plan.steps) {
    const bool is_wide = step.operation == Operation::Patterns || step.operation == Operation::Mix;
    features += step.is_per_site ? (is_wide ? 24 : 2) * step.width : 0;
  }
  return sizeof(float) * features * rules.area();
}

}  // namespace tengen
