// The two nets as LibTorch functions of their weights. Only for use within this folder.
#pragma once

#include <ATen/core/Tensor.h>

#include <map>
#include <span>
#include <string>

#include "model/lines/patterns.h"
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

// The points that a net gives a logit for.
class RatedPoints {
 public:
  RatedPoints(NetKind kind, const Rules& rules)
      : kind_(kind), board_(Board(rules).empty_points()), reader_(rules) {}

  PointSet operator()(const Observation& seen) const {
    return kind_ == NetKind::Lines ? reader_.sites_of(seen) : board_ - seen.own - seen.opponent;
  }

 private:
  NetKind kind_;
  PointSet board_;
  SiteReader reader_;
};

// Keeps LibTorch from starting a pool of threads behind the calling one.
void use_this_thread_only();

at::Device torch_device(const Device& device);
at::ScalarType torch_type(Precision precision);

// A copy of the net's tensors. A net runs where its weights are.
Weights weights_of(const Net& net, at::Device device = at::kCPU);

// The layer's bias is optional.
at::Tensor linear(const Weights& weights, const std::string& layer, const at::Tensor& input);

// A resnet's input is bytes, as [position, y, x, plane]. This fills the first rows of `planes`.
void write_planes(const Rules& rules, std::span<const Observation> observations,
                  const at::Tensor& planes);
at::Tensor planes_of(const Rules& rules, std::span<const Observation> observations);

// As it is defined: with batch-norm by the stored statistics, and in LibTorch's usual layout.
NetOutput run_resnet(const Weights& weights, int blocks, const at::Tensor& planes);

// Normalises by this batch's statistics, and leaves those in `weights`.
NetOutput train_resnet(const Weights& weights, int blocks, const at::Tensor& planes,
                       at::ScalarType type);

// For inference: batch-norm is folded into the convolutions, and channels come last, which is the
// layout that cuDNN works in.
class FoldedResnet {
 public:
  FoldedResnet(const Net& net, at::Device device, at::ScalarType type);

  // As NetOutput::joined. The planes must be on the net's device.
  at::Tensor operator()(const at::Tensor& planes) const;

 private:
  int blocks_;
  at::ScalarType type_;
  Weights weights_;
};

// The definition that the vector code in line_evaluator.cpp and site_gradients.cpp is tested
// against, and what a GPU trains. Only the logits of sites mean anything.
NetOutput run_lines(const Weights& weights, int layers, const Rules& rules,
                    std::span<const Observation> observations);

// Runs the patterns' perceptron in LibTorch, and the rest through site_gradients.h. The
// perceptron's gradients end up in `weights`, and the others are added to `gradient`.
Losses learn_lines(const Net& net, const Weights& weights, std::span<const Sample> samples,
                   std::span<float> gradient);

}  // namespace tengen
