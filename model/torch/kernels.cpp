#include "model/torch/kernels.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/arange.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/from_blob.h>
#include <ATen/ops/zeros_like.h>

#include <bit>
#include <cstring>

#include "model/cuda/program.h"
#include "model/torch/definition.h"
#include "model/torch/stream.h"

namespace tengen {
namespace {

// A thread learns from so many positions at a time, which bounds its memory.
constexpr std::size_t kMostLearningPositions = 256;

// Memory on a device, or the host's memory that the device copies from and to. Its size is a power
// of two, so that LibTorch's cache has few sizes to keep. Use it only within DeviceStream::queue.
class DeviceBuffer {
 public:
  enum class Side : std::uint8_t { Host, Device };

  DeviceBuffer(at::Device device, Side side)
      : options_(side == Side::Device ? at::TensorOptions(device)
                                      : at::TensorOptions().pinned_memory(device.is_cuda())) {}

  // Its first `floats`. Growing forgets what it held.
  at::Tensor first(std::size_t floats) {
    if (!tensor_.defined() || std::cmp_less(tensor_.size(0), floats))
      tensor_ = at::empty({static_cast<std::int64_t>(std::bit_ceil(floats))}, options_);
    return tensor_.narrow(0, 0, static_cast<std::int64_t>(floats));
  }

 private:
  at::TensorOptions options_;
  at::Tensor tensor_;
};

// A program and a net on a device, which all threads share.
class KernelNet {
 public:
  KernelNet(const Net& net, bool learns, const Device& device)
      : program(learns ? net.plan : net.plan.for_play(), learns),
        stream_(open_stream(device, learns ? StreamUse::Learning : StreamUse::Play)),
        learns_(learns) {
    use_this_thread_only();
    stream_->queue([&] {
      const std::span bytes = std::as_writable_bytes(std::span(program.steps));
      steps_ = at::from_blob(bytes.data(), {std::ssize(bytes)}, at::kByte).to(stream_->device());
      perceptron_inputs_ =
          perceptron_inputs(net.rules, at::arange(pattern_count(net.rules))).to(stream_->device());
    });
    load(net);
  }

  // Takes another net's weights. If it learns, the gradient begins again at zero.
  void load(const Net& net) {
    stream_->queue([&] {
      weights_ = tensor_of(program.pack_weights(net), stream_->device()).set_requires_grad(learns_);
      Weights perceptron;
      for (const TensorSpec& spec : program.plan.layout.tensors) {
        if (!spec.name.starts_with("pattern.")) continue;
        perceptron[spec.name] =
            weights_.narrow(0, program.offsets.at(spec.name), spec.size).view(spec.shape);
      }
      table_ = run_perceptron(perceptron, perceptron_inputs_);
      if (!learns_) return;
      weights_gradient_ = at::zeros_like(weights_);
      table_gradient_ = at::zeros_like(table_);
    });
    stream_->wait();
  }

  // All backward passes must have ended.
  void read_gradient(std::span<float> gradient) {
    std::vector<float> packed(program.tensors_size);
    stream_->queue([&] {
      table_.backward(table_gradient_);
      const at::Tensor sum = weights_gradient_ + weights_.grad();
      // The copy would spin while it waited.
      stream_->wait();
      copy_to(packed, sum.narrow(0, 0, program.tensors_size));
    });
    program.unpack_gradient(packed, gradient);
  }

  void fill_in(KernelArguments& arguments) const {
    arguments.steps = static_cast<const KernelStep*>(steps_.data_ptr());
    arguments.step_count = static_cast<int>(program.steps.size());
    arguments.features = program.features;
    arguments.outputs = program.outputs;
    arguments.values = {weights_.data_ptr<float>(), table_.data_ptr<float>()};
    if (learns_)
      arguments.gradients = {weights_gradient_.data_ptr<float>(),
                             table_gradient_.data_ptr<float>()};
  }

  KernelProgram program;

 private:
  std::unique_ptr<DeviceStream> stream_;
  bool learns_;
  at::Tensor steps_;
  at::Tensor perceptron_inputs_;
  at::Tensor weights_;
  at::Tensor table_;
  at::Tensor weights_gradient_;
  at::Tensor table_gradient_;
};

// Takes one thread's batches through a net.
class KernelRunner {
 public:
  KernelRunner(const KernelNet& net, std::unique_ptr<DeviceStream> stream)
      : net_(net), stream_(std::move(stream)) {}

  // The outputs last until the next call of either pass.
  const float* forward(const KernelBatch& batch) {
    use_this_thread_only();
    net_.fill_in(arguments_);
    output_count_ = batch.size_of(net_.program.outputs);
    feature_count_ = batch.size_of(net_.program.features);
    const float* answer = nullptr;
    stream_->queue([&] {
      upload(batch);
      const at::Tensor outputs = outputs_.first(output_count_);
      arguments_.links =
          static_cast<KernelPair*>(links_.first(kLinkSlots * batch.sites.size()).data_ptr());
      arguments_.values.features = features_.first(feature_count_).data_ptr<float>();
      arguments_.values.outputs = outputs.data_ptr<float>();
      stream_->launch(Pass::Forward, arguments_);
      answer = host_outputs_.first(output_count_)
                   .copy_(outputs, /*non_blocking=*/true)
                   .data_ptr<float>();
    });
    stream_->wait();
    return answer;
  }

  // Adds to the net's gradient, given that of the last forward pass's outputs.
  void backward(std::span<const float> gradient) {
    stream_->queue([&] {
      const at::Tensor staged = host_outputs_.first(output_count_);
      std::ranges::copy(gradient, staged.data_ptr<float>());
      // The backward pass does not read the outputs, so their gradient takes their place.
      arguments_.gradients.outputs =
          outputs_.first(output_count_).copy_(staged, /*non_blocking=*/true).data_ptr<float>();
      arguments_.gradients.features =
          feature_gradients_.first(feature_count_).zero_().data_ptr<float>();
      stream_->launch(Pass::Backward, arguments_);
    });
    stream_->wait();
  }

 private:
  // The batch's three arrays travel together.
  void upload(const KernelBatch& batch) {
    const std::array parts = {std::as_bytes(std::span(batch.positions)),
                              std::as_bytes(std::span(batch.sites)),
                              std::as_bytes(std::span(batch.pairs))};
    const std::size_t floats =
        (parts[0].size() + parts[1].size() + parts[2].size()) / sizeof(float);
    const at::Tensor staged = host_inputs_.first(floats);
    auto* next = static_cast<std::byte*>(staged.data_ptr());
    for (const std::span part : parts) next = std::ranges::copy(part, next).out;
    arguments_.positions = static_cast<const KernelPosition*>(
        inputs_.first(floats).copy_(staged, /*non_blocking=*/true).data_ptr());
    arguments_.position_count = static_cast<int>(batch.positions.size());
    arguments_.sites =
        reinterpret_cast<const KernelSite*>(arguments_.positions + batch.positions.size());
    arguments_.pairs = reinterpret_cast<const KernelPair*>(arguments_.sites + batch.sites.size());
  }

  const KernelNet& net_;
  std::unique_ptr<DeviceStream> stream_;
  KernelArguments arguments_{};
  std::size_t output_count_ = 0;
  std::size_t feature_count_ = 0;
  DeviceBuffer host_inputs_{stream_->device(), DeviceBuffer::Side::Host};
  DeviceBuffer host_outputs_{stream_->device(), DeviceBuffer::Side::Host};
  DeviceBuffer inputs_{stream_->device(), DeviceBuffer::Side::Device};
  DeviceBuffer links_{stream_->device(), DeviceBuffer::Side::Device};
  DeviceBuffer features_{stream_->device(), DeviceBuffer::Side::Device};
  DeviceBuffer feature_gradients_{stream_->device(), DeviceBuffer::Side::Device};
  DeviceBuffer outputs_{stream_->device(), DeviceBuffer::Side::Device};
};

class KernelEvaluator final : public Evaluator {
 public:
  KernelEvaluator(std::shared_ptr<const KernelNet> net, const NetShape& shape, const Rules& rules,
                  const Device& device)
      : net_(std::move(net)),
        reader_(rules, shape),
        runner_(*net_, open_stream(device, StreamUse::Play)) {}

  bool gains_from_batches() const override { return true; }

  void evaluate(std::span<const Leaf> leaves, std::span<Evaluation> evaluations) override {
    if (leaves.empty()) return;
    batch_.clear();
    for (const Leaf& leaf : leaves) batch_.add(reader_.read(leaf.observation));
    const float* const outputs = runner_.forward(batch_);
    const KernelProgram& program = net_->program;
    for (std::size_t index = 0; index < leaves.size(); ++index) {
      const auto output = [&](int head) {
        return outputs + batch_.output_offset(program, index, program.plan.heads[head].step);
      };
      fill_evaluation(leaves[index], batch_.site_sets[index], output(kPolicyHead),
                      *output(kValueHead), evaluations[index]);
    }
  }

 private:
  std::shared_ptr<const KernelNet> net_;
  InputReader reader_;
  KernelBatch batch_;
  KernelRunner runner_;
};

// One thread's part of a learning step. The heads' losses are computed on the host.
class KernelLearner {
 public:
  KernelLearner(const KernelNet& on_device, const Net& net, const Device& device)
      : program_(on_device.program),
        reader_(net.rules, net.shape),
        runner_(on_device, open_stream(device, StreamUse::Learning)) {}

  std::vector<double> add_gradients(std::span<const Sample> samples) {
    std::vector<double> losses(program_.plan.heads.size());
    for (std::size_t first = 0; first < samples.size(); first += kMostLearningPositions) {
      const std::span part =
          samples.subspan(first, std::min(kMostLearningPositions, samples.size() - first));
      batch_.clear();
      for (const Sample& sample : part) batch_.add(reader_.read(sample.observation));
      const float* const outputs = runner_.forward(batch_);
      gradient_.assign(batch_.size_of(program_.outputs), 0);
      for (std::size_t index = 0; index < part.size(); ++index) {
        learn_heads(
            program_.plan, part[index], batch_.site_sets[index],
            [&](const Head& head) { return batch_.output_offset(program_, index, head.step); },
            outputs, gradient_.data(), losses);
      }
      runner_.backward(gradient_);
    }
    return losses;
  }

 private:
  const KernelProgram& program_;
  InputReader reader_;
  KernelBatch batch_;
  std::vector<float> gradient_;
  KernelRunner runner_;
};

}  // namespace

EvaluatorFactory kernel_evaluators(const Net& net, const Device& device) {
  return [on_device = std::make_shared<const KernelNet>(net, false, device), shape = net.shape,
          device](const Rules& rules) {
    return std::make_unique<KernelEvaluator>(on_device, shape, rules, device);
  };
}

GradientSum kernel_gradients(const Net& start, const Device& device, ThreadPool& pool) {
  const auto on_device = std::make_shared<KernelNet>(start, true, device);
  std::vector<std::shared_ptr<KernelLearner>> learners(pool.workers());
  for (auto& learner : learners)
    learner = std::make_shared<KernelLearner>(*on_device, start, device);
  return [on_device, learners, &pool](const Net& net, std::span<const Sample> samples,
                                      std::span<float> gradient) {
    on_device->load(net);
    std::vector<std::vector<double>> losses(learners.size());
    pool.run([&](std::size_t worker) {
      losses[worker] = learners[worker]->add_gradients(part_of(samples, worker, learners.size()));
    });
    on_device->read_gradient(gradient);
    for (const std::vector<double>& more : std::span(losses).subspan(1))
      std::ranges::transform(losses[0], more, losses[0].begin(), std::plus());
    return losses[0];
  };
}

}  // namespace tengen
