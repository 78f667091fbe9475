#include "model/architecture.h"

#include <algorithm>
#include <cmath>

#include "model/lines/patterns.h"
#include "support/error.h"

namespace tengen {
namespace {

class LayoutBuilder {
 public:
  // For the tensors that are added from now on.
  float limit = TensorSpec().limit;

  TensorSpec& add(std::string name, std::vector<std::int64_t> shape, float centre, float spread) {
    std::size_t size = 1;
    for (const std::int64_t extent : shape) size *= extent;
    layout_.tensors.push_back(
        {std::move(name), std::move(shape), centre, spread, limit, false, layout_.size, size});
    layout_.size += size;
    return layout_.tensors.back();
  }
  // With a gain of 1 a layer followed by ReLU keeps the scale of its input.
  void add_weight(const std::string& layer, const std::vector<std::int64_t>& shape, float gain) {
    float inputs = 1;
    for (std::size_t axis = 1; axis < shape.size(); ++axis)
      inputs *= static_cast<float>(shape[axis]);
    const bool is_first = layout_.tensors.empty();
    add(layer + ".weight", shape, 0, gain * std::sqrt(6 / inputs)).is_hidden_matrix =
        !is_first && shape[0] > 1;
  }
  void add_linear(const std::string& layer, int outputs, int inputs, float gain = 1) {
    add_weight(layer, {outputs, inputs}, gain);
    add(layer + ".bias", {outputs}, 0, 0);
  }
  void add_normed_convolution(const std::string& layer, int outputs, int inputs, int side,
                              float scale = 1) {
    add_weight(layer, {outputs, inputs, side, side}, 0.5F);
    add(layer + ".scale", {outputs}, scale, 0);
    add(layer + ".shift", {outputs}, 0, 0);
    normed_.emplace_back(layer, outputs);
  }

  Layout finish() {
    layout_.trained_size = layout_.size;
    for (const auto& [layer, channels] : normed_) {
      add(layer + ".mean", {channels}, 0, 0);
      add(layer + ".variance", {channels}, 1, 0);
    }
    return std::move(layout_);
  }

 private:
  Layout layout_;
  std::vector<std::pair<std::string, int>> normed_;
};

Layout lines_layout(int channels, int layers) {
  using namespace lines;
  if (channels % kChannelMultiple != 0) {
    throw InputError("net.channels is {}, but a lines net needs a multiple of {}", channels,
                     kChannelMultiple);
  }
  LayoutBuilder net;
  net.add_linear("pattern.first", kPatternFirst, kPatternInputs, 1.1F);
  net.add_linear("pattern.second", kPatternSecond, kPatternFirst, 0.7F);
  net.add_linear("pattern.features", channels, kPatternSecond, 0.25F);
  net.add_linear("pattern.gates", channels, kPatternSecond, 0.5F);
  net.limit = kWeightLimit;
  net.add("point.forbidden", {channels}, 0, 0);
  for (int layer = 0; layer < layers; ++layer) {
    net.add(layer_name(layer) + ".neighbours", {2, channels}, 0, 0.09F).limit = kNeighbourLimit;
    net.add_linear(layer_name(layer), channels, channels, 0.3F);
  }
  net.add_linear("policy.hidden", kPolicyHidden, channels, 0.7F);
  net.add_linear("policy.context", kPolicyHidden, 2 * channels, 0.1F);
  net.add_weight("policy.output", {1, kPolicyHidden}, 0.5F);
  net.add_linear("value.first", kValueFirst, 2 * channels, 0.7F);
  net.add_linear("value.second", kValueSecond, kValueFirst);
  net.add_linear("value.output", 1, kValueSecond, 0.1F);
  return net.finish();
}

Layout resnet_layout(int channels, int blocks) {
  using namespace resnet;
  LayoutBuilder net;
  net.add_normed_convolution("stem", channels, kInputPlanes, 3);
  for (int block = 0; block < blocks; ++block) {
    net.add_normed_convolution(fmt::format("block{}.first", block), channels, channels, 3);
    net.add_normed_convolution(fmt::format("block{}.second", block), channels, channels, 3, 0.3F);
  }
  net.add_weight("policy.hidden", {channels, channels}, 0.7F);
  net.add_linear("policy.context", channels, 2 * channels, 0.1F);
  net.add_weight("policy.output", {1, channels}, 0.2F);
  net.add_linear("value.first", kValueHidden, 2 * channels, 0.5F);
  net.add_linear("value.output", 1, kValueHidden, 0.1F);
  return net.finish();
}

}  // namespace

std::string to_string(const NetShape& shape) {
  return shape.kind == NetKind::Lines ? fmt::format("lines {}x{}", shape.layers, shape.channels)
                                      : fmt::format("resnet {}x{}", shape.blocks, shape.channels);
}

const TensorSpec& Layout::operator[](std::string_view name) const {
  const auto found = std::ranges::find(tensors, name, &TensorSpec::name);
  if (found == tensors.end()) throw std::logic_error(fmt::format("no tensor named {}", name));
  return *found;
}

Layout layout_of(const NetShape& shape) {
  return shape.kind == NetKind::Lines ? lines_layout(shape.channels, shape.layers)
                                      : resnet_layout(shape.channels, shape.blocks);
}

}  // namespace tengen
