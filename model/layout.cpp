#include "model/layout.h"

#include <algorithm>
#include <cmath>

#include "support/error.h"

namespace tengen {

const TensorSpec* Layout::find(std::string_view name) const {
  const auto found = std::ranges::find(tensors, name, &TensorSpec::name);
  return found == tensors.end() ? nullptr : &*found;
}

const TensorSpec& Layout::operator[](std::string_view name) const {
  const TensorSpec* const found = find(name);
  if (found == nullptr) throw std::logic_error(fmt::format("no tensor named {}", name));
  return *found;
}

TensorSpec& LayoutBuilder::add(std::string name, std::vector<std::int64_t> shape, float centre,
                               float spread) {
  std::size_t size = 1;
  for (const std::int64_t extent : shape) size *= extent;
  layout_.tensors.push_back({.name = std::move(name),
                             .shape = std::move(shape),
                             .centre = centre,
                             .spread = spread,
                             .limit = limit,
                             .rate = rate,
                             .offset = layout_.size,
                             .size = size});
  layout_.size += size;
  return layout_.tensors.back();
}

TensorSpec& LayoutBuilder::add_weight(const std::string& layer,
                                      const std::vector<std::int64_t>& shape, float gain) {
  float inputs = 1;
  for (std::size_t axis = 1; axis < shape.size(); ++axis) inputs *= static_cast<float>(shape[axis]);
  TensorSpec& weight = add(layer + ".weight", shape, 0, gain * std::sqrt(6 / inputs));
  weight.update = matrices;
  return weight;
}

TensorSpec& LayoutBuilder::add_linear(const std::string& layer, int outputs, int inputs,
                                      float gain) {
  const std::size_t weight = layout_.tensors.size();
  add_weight(layer, {outputs, inputs}, gain);
  add(layer + ".bias", {outputs}, 0, 0);
  return layout_.tensors[weight];
}

void LayoutBuilder::add_statistic(std::string name, int length, float start) {
  statistics_.push_back({std::move(name), {length}, start});
}

Layout LayoutBuilder::finish() {
  layout_.trained_size = layout_.size;
  for (const TensorSpec& spec : statistics_) add(spec.name, spec.shape, spec.centre, 0);
  return std::move(layout_);
}

}  // namespace tengen
