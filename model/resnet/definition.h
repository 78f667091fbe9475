// A resnet in LibTorch.
#pragma once

#include "model/resnet/architecture.h"
#include "model/torch/definition.h"

namespace tengen {
namespace resnet {
Definition definition();
}  // namespace resnet

// A resnet's input is bytes, as [position, y, x, plane]. This fills the first rows of `planes`.
void write_planes(const Rules& rules, std::span<const Observation> observations,
                  const at::Tensor& planes);

// For inference: batch-norm is folded into the convolutions, and channels come last, which is the
// layout that cuDNN works in.
class FoldedResnet {
 public:
  FoldedResnet(const Net& net, at::Device device, at::ScalarType type);

  // Becomes another net of the same shape, without moving any tensor.
  void assign(const FoldedResnet& other);

  // As NetOutput::joined. The planes must be on the net's device.
  at::Tensor operator()(const at::Tensor& planes) const;

 private:
  int blocks_;
  at::ScalarType type_;
  Weights weights_;
};

}  // namespace tengen
