#include "model/sites/baked.h"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>

#include "model/sites/patterns.h"
#include "support/parallel.h"

namespace tengen {
namespace {

using Eigen::MatrixXf;

constexpr int kPatternsPerBlock = 220;
constexpr int kMostWeightBits = 12;
constexpr int kMostOutputBits = 11;
// Enough for the widest net with all its weights at their limit.
constexpr int kFewestWeightBits = 4;
// Times a 16-bit input this fits in 32 bits, with room for the bias and for rounding.
constexpr float kMostFixedGain = 64'000;

// A stored [rows, columns] tensor; a vector is one column.
MatrixXf matrix(const Net& net, const std::string& name) {
  const std::span<const float> values = net.tensor(name);
  const Eigen::Index rows = net.layout[name].shape[0];
  return Eigen::Map<const MatrixXf>(values.data(), std::ssize(values) / rows, rows).transpose();
}

std::int16_t to_fixed(float value, int bits) {
  return static_cast<std::int16_t>(
      std::nearbyint(std::clamp(value * static_cast<float>(1 << bits), -32767.0F, 32767.0F)));
}

struct Linear {
  Linear(const Net& net, const std::string& layer)
      : weights(matrix(net, layer + ".weight")), bias(matrix(net, layer + ".bias")) {}
  Eigen::ArrayXXf operator()(const MatrixXf& inputs) const {
    return (weights * inputs).colwise() + bias;
  }

  MatrixXf weights;
  Eigen::VectorXf bias;
};

// So that they get a fraction's bits where the features get their own.
Eigen::ArrayXXf scaled_gates(const Eigen::ArrayXXf& sums) {
  constexpr float kScale = 1 << (kFractionBits - kFeatureBits);
  // Or two lines' largest sums would just fail to fit together.
  constexpr float kMostGate = float{(1 << kFractionBits) - 4} / (1 << kFeatureBits);
  return (sums * (kScale / (1 + sums.abs()))).min(kMostGate).max(-kMostGate);
}

Shorts bake_patterns(const Net& net, bool has_gates, int threads) {
  const Linear first(net, "pattern.first");
  const Linear second(net, "pattern.second");
  const Linear features(net, "pattern.features");
  const std::optional<Linear> gates =
      has_gates ? std::optional(Linear(net, "pattern.gates")) : std::nullopt;
  const int count = pattern_count(net.rules);
  const Eigen::Index channels = net.shape.channels;
  const Eigen::Index width = has_gates ? 2 * channels : channels;
  const int blocks = (count + kPatternsPerBlock - 1) / kPatternsPerBlock;
  Shorts table(width * blocks * kPatternsPerBlock);
  for_each_index(blocks, threads, [&](int block) {
    const int begin = block * kPatternsPerBlock;
    MatrixXf hidden = MatrixXf::Zero(first.bias.size(), kPatternsPerBlock);
    Eigen::VectorXf sum;
    for (int column = 0; column < std::min(kPatternsPerBlock, count - begin); ++column) {
      for (const bool reversed : {false, true}) {
        sum = first.bias;
        for (const int input : pattern_inputs(net.rules, begin + column, reversed))
          sum += first.weights.col(input);
        hidden.col(column) += sum.cwiseMax(0);
      }
    }
    const MatrixXf deeper = second(hidden).max(0);
    Eigen::ArrayXXf entries(width, kPatternsPerBlock);
    entries.topRows(channels) =
        features(deeper).min(sites::kPatternLimit).max(-sites::kPatternLimit);
    if (gates) entries.bottomRows(channels) = scaled_gates((*gates)(deeper));
    std::transform(entries.data(), entries.data() + entries.size(),
                   table.data() + begin * entries.rows(),
                   [](float entry) { return to_fixed(entry, kFeatureBits); });
  });
  return table;
}

// The largest sum that a layer can give, where 1 is the largest input that 16 bits hold. A mixture
// or a pooled sum can be that large, and a feature only an eighth of it.
float gain_of(const Net& net, const sites::Plan& plan, const std::string& layer) {
  MatrixXf weights = matrix(net, layer + ".weight").cwiseAbs();
  const sites::Step& input = plan.input_of(layer);
  const int maxima = input.operation == sites::Operation::Pool ? input.width / 2 : 0;
  const int features = input.clips ? input.width : maxima;
  weights.rightCols(features) *= sites::kFeatureLimit * (1 << kFeatureBits) / 32768;
  return weights.rowwise().sum().maxCoeff();
}

// With that of the layer whose context it is, or of its own context.
float joint_gain(const Net& net, const sites::Plan& plan, const std::string& layer) {
  for (const sites::Step& step : plan.steps) {
    if (step.operation != sites::Operation::Linear || step.context == sites::Step::kNone) continue;
    const std::string& context = plan.steps[step.context].name;
    if (layer == step.name || layer == context)
      return gain_of(net, plan, step.name) + gain_of(net, plan, context);
  }
  return gain_of(net, plan, layer);
}

int bits_for(float gain, int most) {
  int bits = most;
  while (bits > kFewestWeightBits && std::ldexp(gain, bits) > kMostFixedGain) --bits;
  return bits;
}

}  // namespace

Shorts fixed_tensor(const Net& net, const std::string& name, int bits) {
  const std::span<const float> values = net.tensor(name);
  Shorts fixed(values.size());
  std::ranges::transform(values, fixed.data(), [&](float value) { return to_fixed(value, bits); });
  return fixed;
}

BakedLinear::BakedLinear(const Net& net, const sites::Plan& plan, const std::string& layer)
    : inputs(static_cast<int>(net.layout[layer + ".weight"].shape[1])),
      outputs(static_cast<int>(net.layout[layer + ".weight"].shape[0])) {
  const int bits = bits_for(joint_gain(net, plan, layer), kMostWeightBits);
  shift = bits;
  for (const float weight : net.tensor(layer + ".weight"))
    weights.push_back(to_fixed(weight, bits));
  for (const float offset : net.tensor(layer + ".bias"))
    bias.push_back(to_fixed(offset, kMostWeightBits) * (1 << kFeatureBits) >>
                   (kMostWeightBits - bits));
}

BakedOutput::BakedOutput(const Net& net, const sites::Plan& plan, const std::string& layer)
    : shift(bits_for(gain_of(net, plan, layer), kMostOutputBits)),
      weights(fixed_tensor(net, layer + ".weight", shift)),
      bias(net.layout.find(layer + ".bias") != nullptr ? net.tensor(layer + ".bias")[0] : 0) {}

BakedSites::BakedSites(const Net& net, const sites::Plan& plan, int threads)
    : channels(net.shape.channels),
      patterns(bake_patterns(net, plan.has_gates, threads)),
      forbidden(fixed_tensor(net, "point.forbidden", kFeatureBits)),
      value_first(net, plan, "value.first"),
      value_second(net, plan, "value.second"),
      value_output(net, plan, "value.output") {}

}  // namespace tengen
