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

// A resnet whose batch-norm layers are not folded is in training: it normalises by this batch's
// statistics, and leaves those in `weights`.
NetOutput run_net(const NetShape& shape, const Weights& weights, const Rules& rules,
                  std::span<const Observation> observations, Operations operations);

}  // namespace tengen
