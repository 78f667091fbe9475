#include "model/resnet/baked.h"

#include <cmath>

namespace tengen {
namespace {

using Layer = BakedResnet::Layer;

// The paper's G: a kernel's polynomial at 0, 1, -1, 2, -2 and infinity, scaled.
constexpr std::array<std::array<float, 3>, kPatchSide> kKernelTransform = {
    {{1.0F / 4, 0, 0},
     {-1.0F / 6, -1.0F / 6, -1.0F / 6},
     {-1.0F / 6, 1.0F / 6, -1.0F / 6},
     {1.0F / 24, 1.0F / 12, 1.0F / 6},
     {1.0F / 24, -1.0F / 12, 1.0F / 6},
     {0, 0, 1}}};

Layer zero_layer(int inputs, int outputs, std::size_t matrices = 1) {
  return {inputs, outputs, Aligned<float>(matrices * inputs * outputs), Aligned<float>(outputs)};
}

Layer bake_convolution(const Net& net, const std::string& name) {
  const int channels = net.shape.channels;
  const auto inputs = static_cast<int>(net.layout[name + ".weight"].shape[1]);
  Layer layer = zero_layer(inputs, padded_channels(channels), kPatchArea);
  const auto part = [&](const char* ending) { return net.tensor(name + ending); };
  const auto [kernels, scale, shift, mean, variance] =
      std::tuple(part(".weight"), part(".scale"), part(".shift"), part(".mean"), part(".variance"));
  for (int output = 0; output < channels; ++output) {
    const float gain = scale[output] / std::sqrt(variance[output] + resnet::kNormEpsilon);
    layer.bias.data()[output] = shift[output] - mean[output] * gain;
    for (int input = 0; input < inputs; ++input) {
      const float* const kernel = &kernels[(output * inputs + input) * 9];
      for (int place = 0; place < kPatchArea; ++place) {
        const auto& down = kKernelTransform[place / kPatchSide];
        const auto& across = kKernelTransform[place % kPatchSide];
        float sum = 0;
        for (int at = 0; at < 9; ++at) sum += down[at / 3] * kernel[at] * across[at % 3];
        layer.weights.data()[(place * inputs + input) * layer.outputs + output] = gain * sum;
      }
    }
  }
  return layer;
}

// Its inputs are `runs` runs of equal length, each of which gets its own padding.
Layer bake_linear(const Net& net, const std::string& name, int runs = 1) {
  const std::vector<std::int64_t>& shape = net.layout[name + ".weight"].shape;
  const auto outputs = static_cast<int>(shape[0]);
  const auto run = static_cast<int>(shape[1]) / runs;
  Layer layer = zero_layer(runs * padded_channels(run),
                           name.ends_with(".output") ? 1 : padded_channels(outputs));
  const float* weight = net.tensor(name + ".weight").data();
  for (int output = 0; output < outputs; ++output) {
    for (int input = 0; input < runs * run; ++input) {
      const int row = input / run * padded_channels(run) + input % run;
      layer.weights.data()[row * layer.outputs + output] = *weight++;
    }
  }
  const std::string bias = name + ".bias";
  if (net.layout.find(bias) != nullptr) std::ranges::copy(net.tensor(bias), layer.bias.data());
  return layer;
}

}  // namespace

BakedResnet::BakedResnet(const Net& net)
    : channels(padded_channels(net.shape.channels)),
      policy_hidden(bake_linear(net, "policy.hidden")),
      policy_context(bake_linear(net, "policy.context", 2)),
      value_first(bake_linear(net, "value.first", 2)),
      policy_output(bake_linear(net, "policy.output")),
      value_output(bake_linear(net, "value.output")) {
  convolutions.push_back(bake_convolution(net, "stem"));
  for (int block = 0; block < net.shape.blocks; ++block) {
    for (const char* const half : {".first", ".second"})
      convolutions.push_back(bake_convolution(net, "block" + std::to_string(block) + half));
  }
}

}  // namespace tengen
