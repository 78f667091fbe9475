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
  // Without these it plays on the cores, even beside a GPU.
  RunnerFactory (*gpu_runners)(const Net&, int card) = nullptr;
};

const Definition& definition_of(NetKind kind);

}  // namespace tengen
