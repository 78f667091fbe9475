#include "model/cpu/prepared_net.h"

#include <Eigen/Core>
#include <cmath>

#include "model/growth.h"
#include "model/input/patterns.h"
#include "support/parallel.h"

namespace tengen {
namespace {

using Eigen::MatrixXf;

constexpr int kPatternsPerBlock = 220;

// A stored [rows, columns] tensor; a vector is one column.
MatrixXf matrix(const Net& net, const std::string& name) {
  const std::span<const float> values = net.tensor(name);
  const Eigen::Index rows = net.plan.layout[name].shape[0];
  return Eigen::Map<const MatrixXf>(values.data(), std::ssize(values) / rows, rows).transpose();
}

struct PerceptronLayer {
  PerceptronLayer(const Net& net, const std::string& layer)
      : weights(matrix(net, layer + ".weight")), bias(matrix(net, layer + ".bias")) {}
  Eigen::ArrayXXf operator()(const MatrixXf& inputs) const {
    return (weights * inputs).colwise() + bias;
  }

  MatrixXf weights;
  Eigen::VectorXf bias;
};

// Lavin and Gray's G: a kernel's polynomial at 0, 1, -1, 2, -2 and infinity, scaled.
constexpr std::array<std::array<float, 3>, kPatchSide> kKernelTransform = {
    {{1.0F / 4, 0, 0},
     {-1.0F / 6, -1.0F / 6, -1.0F / 6},
     {-1.0F / 6, 1.0F / 6, -1.0F / 6},
     {1.0F / 24, 1.0F / 12, 1.0F / 6},
     {1.0F / 24, -1.0F / 12, 1.0F / 6},
     {0, 0, 1}}};

PreparedNet::Convolution prepare_convolution(const Net& net, const Step& step) {
  const std::size_t outputs = step.width;
  const std::size_t inputs = net.plan.steps[step.input].width;
  PreparedNet::Convolution layer{Aligned<float>(kPatchArea * inputs * outputs),
                                 Aligned<float>(outputs)};
  const auto part = [&](const char* ending) { return net.tensor(step.name + ending); };
  const auto [kernels, scale, shift, mean, variance] =
      std::tuple(part(".weight"), part(".scale"), part(".shift"), part(".mean"), part(".variance"));
  for (std::size_t output = 0; output < outputs; ++output) {
    const float gain = scale[output] / std::sqrt(variance[output] + kBatchNormEpsilon);
    layer.bias.data()[output] = shift[output] - mean[output] * gain;
    for (std::size_t input = 0; input < inputs; ++input) {
      const float* const kernel = &kernels[(output * inputs + input) * 9];
      for (int place = 0; place < kPatchArea; ++place) {
        const auto& down = kKernelTransform[place / kPatchSide];
        const auto& across = kKernelTransform[place % kPatchSide];
        float sum = 0;
        for (int at = 0; at < 9; ++at) sum += down[at / 3] * kernel[at] * across[at % 3];
        layer.weights.data()[(place * inputs + input) * outputs + output] = gain * sum;
      }
    }
  }
  return layer;
}

// It holds the tensor once for each of `bits`.
PreparedNet::Quantised quantise_tensor(std::span<const float> values, std::span<const int> bits) {
  PreparedNet::Quantised result{Shorts(values.size() * bits.size())};
  for (std::int16_t* to = result.values.data(); const int count : bits) {
    for (const float value : values) *to++ = to_fixed(value, count);
  }
  return result;
}

// Each output's weights get as many bits as keep its sum within 32, whatever the 16-bit inputs.
// There is no result if that leaves too few.
std::optional<PreparedNet::Quantised> quantise_matrix(std::span<const float> weights, int outputs) {
  // The rest is room for the weights' rounding, and for the fraction at which a sum starts.
  constexpr float kMostTotal = 65'000;
  constexpr int kMostBits = 18;
  // The shift from a sum to a feature must be at least the spread.
  constexpr int kFewestBits = kWeightBitsSpread + kFeatureBits - kMixtureBits + kMostDroppedBits;
  const std::size_t inputs = weights.size() / outputs;
  PreparedNet::Quantised result{Shorts(weights.size())};
  for (int output = 0; output < outputs; ++output) {
    float total = 0;
    float largest = 0;
    for (const float weight : weights.subspan(output * inputs, inputs)) {
      total += std::abs(weight);
      largest = std::max(largest, std::abs(weight));
    }
    int& bits = result.bits.emplace_back(kMostBits);
    while (std::ldexp(total, bits) > kMostTotal || std::ldexp(largest, bits) > INT16_MAX) --bits;
    if (bits < kFewestBits) return std::nullopt;
  }
  const int most = std::ranges::min(result.bits) + kWeightBitsSpread;
  for (int& bits : result.bits) bits = std::min(bits, most);
  for (std::size_t at = 0; at < weights.size(); ++at)
    result.values.data()[at] = to_fixed(weights[at], result.bits[at / inputs]);
  return result;
}

void check_quantised(const Plan& plan, const Step& step) {
  const auto is_features = [&](int number) { return number == kNoStep || plan.steps[number].relu; };
  if ((step.operation == Operation::Mix || step.operation == Operation::Neighbours) &&
      !is_features(step.input))
    refuse_step(kQuantisedBackEnd, step, "its input must end in ReLU");
  if (step.operation == Operation::Linear && (!step.relu || !is_features(step.residual)))
    refuse_step(kQuantisedBackEnd, step,
                "a layer of each site, and its residual, must end in ReLU");
  if (!step.is_output() && step.width % kRowMultiple != 0)
    refuse_step(kQuantisedBackEnd, step, "its width must be a multiple of 16");
}

// The bits after the binary point of each copy of the step's tensor.
std::vector<int> bits_of_tensor(const Step& step) {
  // A product of two 16-bit numbers drops 15 bits.
  constexpr int kMixWeightBits = 15 - kFeatureBits + kMixtureBits;
  if (step.operation == Operation::Neighbours) return {kMixWeightBits - kMostDroppedBits};
  if (step.operation != Operation::Mix)
    return {step.operation == Operation::Cells ? kCellEntryBits : kFeatureBits};
  std::vector<int> bits(kMostDroppedBits + 1);
  for (int dropped = 0; int& count : bits) count = kMixWeightBits - dropped++;
  return bits;
}

// It is empty if a layer's weights together are too large, as in no net that has been trained.
std::map<std::string, PreparedNet::Quantised> quantise_steps(const Net& net) {
  std::map<std::string, PreparedNet::Quantised> steps;
  for (const Step& step : net.plan.steps) {
    if (!step.is_per_site) continue;
    check_quantised(net.plan, step);
    if (step.is_output()) continue;
    std::optional<PreparedNet::Quantised> weights =
        step.operation == Operation::Linear
            ? quantise_matrix(net.tensor(step.name + ".weight"), step.width)
            : quantise_tensor(net.tensor(step.name), bits_of_tensor(step));
    if (!weights) return {};
    steps.emplace(step.name, std::move(*weights));
  }
  return steps;
}

// Vector code needs a multiple of kRowMultiple channels. Growing to that changes no output.
Net with_whole_vectors(const Net& net) {
  NetShape shape = net.shape;
  shape.channels = (shape.channels + kRowMultiple - 1) / kRowMultiple * kRowMultiple;
  return shape == net.shape ? net : grown(net, shape, 0);
}

}  // namespace

std::int16_t to_fixed(float value, int bits) {
  return static_cast<std::int16_t>(
      std::nearbyint(std::clamp(value * static_cast<float>(1 << bits), -32767.0F, 32767.0F)));
}

std::vector<float> pattern_table(const Net& net, int threads) {
  const PerceptronLayer first(net, "pattern.first");
  const PerceptronLayer second(net, "pattern.second");
  const PerceptronLayer features(net, "pattern.features");
  const std::optional<PerceptronLayer> gates =
      net.plan.has_gates ? std::optional(PerceptronLayer(net, "pattern.gates")) : std::nullopt;
  const int count = pattern_count(net.rules);
  const Eigen::Index channels = net.shape.channels;
  const Eigen::Index width = table_width(net.plan);
  const int blocks = (count + kPatternsPerBlock - 1) / kPatternsPerBlock;
  std::vector<float> table(width * blocks * kPatternsPerBlock);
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
    Eigen::Map<Eigen::ArrayXXf> entries(&table[begin * width], width, kPatternsPerBlock);
    entries.topRows(channels) = features(deeper).min(kFeatureLimit).max(-kFeatureLimit);
    if (!gates) return;
    const Eigen::ArrayXXf sums = (*gates)(deeper);
    entries.bottomRows(channels) = sums * (1 / (1 + sums.abs()));
  });
  return table;
}

PreparedNet::PreparedNet(const Net& original, Precision precision, int threads)
    : net(with_whole_vectors(original)) {
  net.plan = net.plan.for_play();
  for (const Step& step : net.plan.steps) {
    if (step.operation == Operation::Convolution)
      convolutions.emplace(step.name, prepare_convolution(net, step));
  }
  if (net.plan.is_resnet()) return;
  if (net.plan.reads_patterns()) table = pattern_table(net, threads);
  if (precision == Precision::Float) return;
  quantised = quantise_steps(net);
  if (table.empty()) return;
  quantised_table = Shorts(table.size(), Shorts::Unset());
  std::ranges::transform(table, quantised_table.data(),
                         [](float entry) { return to_fixed(entry, kFeatureBits); });
}

}  // namespace tengen
