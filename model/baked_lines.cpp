#include "model/baked_lines.h"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>

#include "model/line_patterns.h"
#include "support/parallel.h"

namespace tengen {
namespace {

using Eigen::ArrayXf;
using Eigen::MatrixXf;

// Leaves room below 32767 for rounding.
constexpr float kLargestShort = 32700;
constexpr int kPatternsPerBlock = 192;

// A stored [rows, columns] tensor; a vector is one column.
MatrixXf matrix(const Net& net, const std::string& name) {
  const std::span<const float> values = net.tensor(name);
  const Eigen::Index rows = net.layout[name].shape[0];
  return Eigen::Map<const MatrixXf>(values.data(), std::ssize(values) / rows, rows).transpose();
}

template <class Values>
void append_rounded(std::vector<std::int16_t>& to, const Values& values) {
  for (const float value : ArrayXf(values))
    to.push_back(static_cast<std::int16_t>(std::lrint(value)));
}

DenseLayer dense_layer(const Net& net, const std::string& layer) {
  const MatrixXf weights = matrix(net, layer + ".weight");
  const std::span<const float> bias = net.tensor(layer + ".bias");
  return {static_cast<int>(weights.cols()),
          static_cast<int>(weights.rows()),
          {weights.data(), weights.data() + weights.size()},
          {bias.begin(), bias.end()}};
}

// Column n is what arm n adds to the first layer when it lies on `side`.
MatrixXf arm_sums(const MatrixXf& first, int radius, int side) {
  MatrixXf sums = MatrixXf::Zero(first.rows(), arm_count(radius));
  for (int arm = 0; arm < sums.cols(); ++arm) {
    for_each_arm_input(radius, arm, side, [&](int input) { sums.col(arm) += first.col(input); });
  }
  return sums;
}

void bake_patterns(const Net& net, const ArrayXf& scale, int threads, std::int16_t* table) {
  const int radius = pattern_radius(net.rules);
  const MatrixXf first = matrix(net, "pattern.first.weight");
  const MatrixXf left = arm_sums(first, radius, -1);
  const MatrixXf right = arm_sums(first, radius, 1);
  const MatrixXf centres = first.middleCols(pattern_input(radius, 0, 1), 3).colwise() +
                           matrix(net, "pattern.first.bias").col(0);
  const MatrixXf second = matrix(net, "pattern.second.weight");
  const Eigen::VectorXf second_bias = matrix(net, "pattern.second.bias");
  const MatrixXf output = matrix(net, "pattern.output.weight");
  const ArrayXf output_bias = matrix(net, "pattern.output.bias");
  const ArrayXf both_scales = scale.replicate(2, 1);

  const int count = pattern_count(radius);
  for_each_index((count - 1) / kPatternsPerBlock + 1, threads, [&](int block) {
    const int begin = block * kPatternsPerBlock;
    MatrixXf hidden(first.rows(), std::min(kPatternsPerBlock, count - begin));
    for (int column = 0; column < hidden.cols(); ++column) {
      const auto [centre, high, low] = Pattern::from_number(begin + column);
      hidden.col(column) = (centres.col(centre - 1) + left.col(high) + right.col(low)).cwiseMax(0) +
                           (centres.col(centre - 1) + left.col(low) + right.col(high)).cwiseMax(0);
    }
    const MatrixXf deeper = ((second * hidden).colwise() + second_bias).cwiseMax(0);
    Eigen::ArrayXXf entries = (output * deeper).array().colwise() + output_bias;
    entries = (entries.min(lines::kPatternLimit).max(-lines::kPatternLimit).colwise() * both_scales)
                  .rint();
    std::transform(entries.data(), entries.data() + entries.size(), table + begin * entries.rows(),
                   [](float entry) { return static_cast<std::int16_t>(entry); });
  });
}

void bake_policy(const Net& net, const ArrayXf& mixed_unit, BakedLines& baked) {
  const Eigen::ArrayXXf weights =
      matrix(net, "policy.hidden.weight").array().rowwise() * mixed_unit.transpose();
  // Each weight must fit in 16 bits, and a unit's sum in 32.
  const ArrayXf unit =
      weights.abs().rowwise().maxCoeff().max(weights.abs().rowwise().sum() / 2).max(1e-20F) /
      kLargestShort;
  for (int channel = 0; channel < baked.channels; channel += 2) {
    for (int hidden = 0; hidden < lines::kPolicyHidden; ++hidden) {
      append_rounded(baked.policy_hidden,
                     weights.row(hidden).segment(channel, 2).transpose() / unit[hidden]);
    }
  }
  baked.policy_unit.assign(unit.begin(), unit.end());
  const std::span<const float> output = net.tensor("policy.output.weight");
  baked.policy_output.assign(output.begin(), output.end());
}

}  // namespace

BakedLines::BakedLines(const Net& net, int threads)
    : channels(net.shape.channels),
      patterns(hwy::AllocateAligned<std::int16_t>(std::size_t{2} * channels *
                                                  pattern_count(pattern_radius(net.rules)))),
      policy_context(dense_layer(net, "policy.context")),
      value_first(dense_layer(net, "value.first")),
      value_second(dense_layer(net, "value.second")),
      value_output(dense_layer(net, "value.output")) {
  if (!patterns) throw std::bad_alloc();
  const Eigen::ArrayXXf phases = matrix(net, "point.phase").transpose();
  const ArrayXf forbidden = matrix(net, "point.forbidden");
  const ArrayXf feature_bound =
      kDirections * lines::kPatternLimit + phases.abs().rowwise().maxCoeff() + forbidden.abs();
  // Four neighbours are added up before they are weighted.
  const ArrayXf scale = kLargestShort / (4 * feature_bound);
  bake_patterns(net, scale, threads, patterns.get());
  for (int phase = 0; phase < 2; ++phase) {
    append_rounded(point_bias, phases.col(phase) * scale);
    append_rounded(point_bias, (phases.col(phase) + forbidden) * scale);
  }

  Eigen::ArrayXXf weights = matrix(net, "mix.weight").transpose();
  weights.col(0) += 1;
  const ArrayXf bias = matrix(net, "mix.bias");
  const ArrayXf gain = weights.col(0).abs() + 4 * (weights.col(1).abs() + weights.col(2).abs());
  const ArrayXf unit = ((gain * feature_bound + bias.abs()) / kLargestShort)
                           .max(weights.abs().rowwise().maxCoeff() / scale * 32768 / kLargestShort)
                           .max(1e-10F);
  for (int ring = 0; ring < 3; ++ring)
    append_rounded(mix, weights.col(ring) / (unit * scale) * 32768);
  append_rounded(mix, bias / unit);
  mixed_unit.assign(unit.begin(), unit.end());
  bake_policy(net, unit, *this);
}

}  // namespace tengen
