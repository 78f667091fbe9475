#include "model/plan/layout.h"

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
  if (std::ranges::count(tensors_, name, &TensorSpec::name) > 0)
    throw InputError("the net's plan has two tensors named '{}'", name);
  return tensors_.emplace_back(
      TensorSpec{std::move(name), std::move(shape), centre, spread, false, limit});
}

TensorSpec& LayoutBuilder::add_weight(const std::string& layer,
                                      const std::vector<std::int64_t>& shape, float gain) {
  float inputs = 1;
  for (std::size_t axis = 1; axis < shape.size(); ++axis) inputs *= static_cast<float>(shape[axis]);
  return add(layer + ".weight", shape, 0, gain * std::sqrt(6 / inputs));
}

void LayoutBuilder::add_statistic(std::string name, int length, float start) {
  statistics_.push_back({std::move(name), {length}, start});
}

void LayoutBuilder::move_last_before(int count, std::string_view name) {
  std::rotate(place_of(name), tensors_.end() - count, tensors_.end());
}

std::vector<TensorSpec>::iterator LayoutBuilder::place_of(std::string_view name) {
  const auto found = std::ranges::find(tensors_, name, &TensorSpec::name);
  if (found == tensors_.end()) throw InputError("the net's plan has no tensor named '{}'", name);
  return found;
}

Layout LayoutBuilder::finish() {
  Layout layout;
  for (std::vector<TensorSpec>* const group : {&tensors_, &statistics_}) {
    layout.trained_size = layout.size;
    for (TensorSpec& spec : *group) {
      spec.offset = layout.size;
      spec.size = 1;
      for (const std::int64_t extent : spec.shape) spec.size *= extent;
      layout.size += spec.size;
      layout.tensors.push_back(std::move(spec));
    }
  }
  return layout;
}

}  // namespace tengen
