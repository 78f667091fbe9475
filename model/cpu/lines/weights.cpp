#include "model/cpu/lines/weights.h"

#include <Eigen/Core>
#include <cmath>

#include "model/cpu/prepared_net.h"

namespace tengen::lines {
namespace {

constexpr int kMostWeightBits = 12;
constexpr int kMostOutputBits = 11;
// These are enough for the widest net with all its weights at their limit.
constexpr int kFewestWeightBits = 4;
// Times a 16-bit input this fits in 32 bits, with room for the bias and for rounding.
constexpr float kMostFixedGain = 64'000;

Shorts fixed_tensor(const Net& net, const std::string& name, int bits) {
  const std::span<const float> values = net.tensor(name);
  Shorts fixed(values.size());
  std::ranges::transform(values, fixed.data(), [&](float value) { return to_fixed(value, bits); });
  return fixed;
}

// The largest sum that a layer can give, where 1 is the largest input that 16 bits hold. A mixture
// or a pooled sum can be that large, and a feature only an eighth of it.
float gain_of(const Net& net, const Step& layer) {
  const Step& input = net.plan.steps[layer.input];
  Eigen::MatrixXf weights = Eigen::Map<const Eigen::MatrixXf>(
                                net.tensor(layer.name + ".weight").data(), input.width, layer.width)
                                .transpose()
                                .cwiseAbs();
  const int maxima = input.operation == Operation::Pool ? input.width / 2 : 0;
  weights.rightCols(input.relu ? input.width : maxima) *=
      kFeatureLimit * (1 << kFeatureBits) / 32768;
  return weights.rowwise().sum().maxCoeff();
}

int bits_for(float gain, int most) {
  int bits = most;
  while (bits > kFewestWeightBits && std::ldexp(gain, bits) > kMostFixedGain) --bits;
  return bits;
}

// Layers whose sums are added up share their bits, and so count each other's gain.
Linear linear_of(const Net& net, const Step& layer, float others_gain = 0) {
  const int bits = bits_for(gain_of(net, layer) + others_gain, kMostWeightBits);
  Linear linear{net.plan.steps[layer.input].width, layer.width, bits, {}, {}};
  for (const float weight : net.tensor(layer.name + ".weight"))
    linear.weights.push_back(to_fixed(weight, bits));
  for (const float offset : net.tensor(layer.name + ".bias"))
    linear.bias.push_back(to_fixed(offset, kMostWeightBits) * (1 << kFeatureBits) >>
                          (kMostWeightBits - bits));
  return linear;
}

Output output_of(const Net& net, const Step& layer) {
  const int bits = bits_for(gain_of(net, layer), kMostOutputBits);
  return {1.0F / static_cast<float>(1 << (kFeatureBits + bits)),
          fixed_tensor(net, layer.name + ".weight", bits),
          layer.is_per_site ? 0 : net.tensor(layer.name + ".bias")[0]};
}

Shorts table_of(const Net& net, int threads) {
  // Or two lines' largest sums would just fail to fit together.
  constexpr float kMostGate = 1 - 4.0F / (1 << kFractionBits);
  const std::vector<float> entries = pattern_table(net, threads);
  const std::size_t channels = net.shape.channels;
  Shorts table(entries.size());
  for (std::size_t first = 0; first < entries.size(); first += 2 * channels) {
    for (std::size_t at = first; at < first + channels; ++at) {
      table.data()[at] = to_fixed(entries[at], kFeatureBits);
      table.data()[at + channels] =
          to_fixed(std::clamp(entries[at + channels], -kMostGate, kMostGate), kFractionBits);
    }
  }
  return table;
}

}  // namespace

// It follows the plan back from its heads.
Weights::Weights(const Net& net, int threads) : channels(net.shape.channels) {
  const std::vector<Step>& steps = net.plan.steps;
  const auto require = [](bool holds, const Step& step) {
    if (!holds)
      refuse_step("the quantised play of a `lines` net", step,
                  "it runs only the usual layers and heads");
  };
  const auto step_at = [&](int number, Operation operation) -> const Step& {
    require(steps[number].operation == operation, steps[number]);
    return steps[number];
  };
  // `form` says which of ReLU, a residual and a context the layer has.
  const auto layer_at = [&](int number, std::array<bool, 3> form) -> const Step& {
    const Step& step = step_at(number, Operation::Linear);
    require(form == std::array{step.relu, step.residual != kNoStep, step.context != kNoStep} &&
                net.plan.layout.find(step.name + ".bias") != nullptr &&
                (step.residual != kNoStep || (step.width % 32 == 0 && step.width <= kMaxUnits)),
            step);
    return step;
  };
  const Step& value = step_at(net.plan.heads[kValueHead].step, Operation::Output);
  const Step& second = layer_at(value.input, {true, false, false});
  const Step& first = layer_at(second.input, {true, false, false});
  const Step& logits = step_at(net.plan.heads[kPolicyHead].step, Operation::Output);
  const Step& hidden = layer_at(logits.input, {true, false, true});
  const Step& context = layer_at(hidden.context, {false, false, false});
  require(
      step_at(first.input, Operation::Pool).input == hidden.input && context.input == first.input,
      hidden);
  value_output = output_of(net, value);
  value_second = linear_of(net, second);
  value_first = linear_of(net, first);
  policy_output = output_of(net, logits);
  policy_hidden = linear_of(net, hidden, gain_of(net, context));
  policy_context = linear_of(net, context, gain_of(net, hidden));
  for (int features = hidden.input; features != 0; features = steps[features].residual) {
    const Step& layer = layer_at(features, {true, true, false});
    const Step& mix = step_at(layer.input, Operation::Mix);
    require(mix.input == layer.residual, mix);
    layers.insert(layers.begin(),
                  {fixed_tensor(net, mix.name, kFractionBits), linear_of(net, layer)});
  }
  patterns = table_of(net, threads);
  forbidden = fixed_tensor(net, steps.front().name, kFeatureBits);
}

}  // namespace tengen::lines
