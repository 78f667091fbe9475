// The two nets as LibTorch functions of their weights. Only for use within this folder.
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
};

// Keeps LibTorch from starting a pool of threads behind the calling one.
void use_this_thread_only();

// A copy of the net's tensors.
Weights weights_of(const Net& net);

// Folds a resnet's batch-norm layers into its convolutions, for inference.
void fold_batch_norm(Weights& weights);

// The layer's bias is optional.
at::Tensor linear(const Weights& weights, const std::string& layer, const at::Tensor& input);

// If its batch-norm layers are not folded it is in training: it normalises by this batch's
// statistics, and leaves those in `weights`.
NetOutput run_resnet(const Weights& weights, int blocks, const Rules& rules,
                     std::span<const Observation> observations);

// The definition that the vector code in line_evaluator.cpp and site_gradients.cpp is tested
// against. Only the logits of sites mean anything.
NetOutput run_lines(const Weights& weights, int layers, const Rules& rules,
                    std::span<const Observation> observations);

// Runs the patterns' perceptron in LibTorch, and the rest through site_gradients.h. The
// perceptron's gradients end up in `weights`, and the others are added to `gradient`.
Losses learn_lines(const Net& net, const Weights& weights, std::span<const Sample> samples,
                   std::span<float> gradient);

}  // namespace tengen
