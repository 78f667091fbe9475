// A kind of net in LibTorch. Each kind fills one in, in its own folder. Only for use within model/.
#pragma once

#include "model/torch/modules.h"

namespace tengen {

struct Definition {
  // The net as it is defined, which all faster code is tested against. It runs where its weights
  // are. With a precision it runs as when it learns, and may leave the batch's statistics in them.
  NetOutput (*run)(const NetShape&, const Weights&, const Rules&, std::span<const Observation>,
                   std::optional<Precision> learning);
  // The rest may be null.
  // Adds the samples' gradients to `gradient`, sooner than LibTorch would on a CPU.
  Losses (*learn_quickly)(const Net&, std::span<const Sample>, std::span<float> gradient) = nullptr;
  // For a net so slow on the cores that a GPU is always the better place.
  RunnerFactory (*gpu_runners)(const Net&, int card) = nullptr;
  // For one with a GPU kernel of its own, which is meant for large batches.
  EvaluatorFactory (*kernel_evaluators)(const Net&, const Device&) = nullptr;
  std::unique_ptr<SharedGradient> (*kernel_gradient)(const Net&, const Device&,
                                                     int workers) = nullptr;
};

const Definition& definition_of(NetKind kind);

}  // namespace tengen
