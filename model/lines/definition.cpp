#include "model/lines/definition.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/conv2d.h>
#include <ATen/ops/embedding.h>
#include <ATen/ops/hardtanh.h>
#include <ATen/ops/stack.h>
#include <ATen/ops/zeros.h>
#include <ATen/ops/zeros_like.h>

#include "model/lines/plan.h"
#include "model/lines/site_gradients.h"

namespace tengen {
namespace {

using at::Tensor;

Tensor clipped(const Tensor& features) { return at::hardtanh(features, 0, lines::kFeatureLimit); }

// Reads the sites of a batch. The perceptron is run only for the patterns that occur, so their
// numbers are replaced by rows of its result.
class BatchReader {
 public:
  explicit BatchReader(const Rules& rules) : reader_(rules), rows_(pattern_count(rules), kUnseen) {}

  void read(const Observation& observation, Sites& sites) {
    reader_.read(observation, sites);
    for (auto& patterns : std::span(sites.patterns).first(sites.count)) {
      for (std::uint16_t& pattern : patterns) {
        if (rows_[pattern] == kUnseen) {
          rows_[pattern] = static_cast<std::uint16_t>(patterns_.size());
          patterns_.push_back(pattern);
        }
        pattern = rows_[pattern];
      }
    }
  }

  // [row, features and then gates]
  Tensor table(const Weights& weights) const {
    const Tensor inputs = at::zeros({2, std::ssize(patterns_), kPatternInputs});
    auto input = inputs.accessor<float, 3>();
    for (int row = 0; row < std::ssize(patterns_); ++row) {
      for (const int reading : {0, 1}) {
        for (const int at : pattern_inputs(patterns_[row], reading == 1))
          input[reading][row][at] = 1;
      }
    }
    const Tensor readings = inputs.to(weights.begin()->second.device());
    const Tensor first = linear(weights, "pattern.first", readings[0]).relu_() +
                         linear(weights, "pattern.first", readings[1]).relu_();
    const Tensor second = linear(weights, "pattern.second", first).relu_();
    const Tensor features = at::hardtanh(linear(weights, "pattern.features", second),
                                         -lines::kPatternLimit, lines::kPatternLimit);
    const Tensor gates = linear(weights, "pattern.gates", second);
    return at::cat({features, gates / (gates.abs() + 1)}, 1);
  }

 private:
  static constexpr std::uint16_t kUnseen = 0xFFFF;

  SiteReader reader_;
  // By pattern.
  std::vector<std::uint16_t> rows_;
  // By row.
  std::vector<int> patterns_;
};

// Whole boards, with zeros wherever there is no site.
struct Boards {
  // [position, cell, direction, features and then gates]
  Tensor entries;
  // [position, cell, 1]
  Tensor is_site;
  Tensor is_forbidden;
  // [cell * kDirections + direction]
  Tensor lines;
};

Boards read_boards(const Weights& weights, const Rules& rules,
                   std::span<const Observation> observations) {
  const std::int64_t count = std::ssize(observations);
  const Tensor rows = at::zeros({count, rules.area(), kDirections}, at::kLong);
  const Tensor flags = at::zeros({2, count, rules.area(), 1});
  const Tensor lines = at::zeros({rules.area(), kDirections}, at::kLong);
  auto row = rows.accessor<std::int64_t, 3>();
  auto flag = flags.accessor<float, 4>();
  auto line = lines.accessor<std::int64_t, 2>();
  BatchReader reader(rules);
  Sites sites{};
  for (int index = 0; index < count; ++index) {
    reader.read(observations[index], sites);
    for (int site = 0; site < sites.count; ++site) {
      const int cell = rules.cell(sites.points[site]);
      std::ranges::copy(sites.patterns[site], row[index][cell].data());
      std::ranges::copy(sites.lines[site], line[cell].data());
      flag[0][index][cell][0] = 1;
      flag[1][index][cell][0] = observations[index].forbidden.contains(sites.points[site]) ? 1 : 0;
    }
  }
  const Tensor table = reader.table(weights);
  const Tensor moved_flags = flags.to(table.device());
  return {at::embedding(table, rows.to(table.device())), moved_flags[0], moved_flags[1],
          lines.flatten().to(table.device())};
}

// Each site's own features, its neighbours', and those of the other sites on its lines. What one
// site passes to another along a line goes through the gates of both.
Tensor mix(const Rules& rules, const Tensor& features, const Tensor& neighbours,
           const Tensor& gates, const Tensor& lines) {
  const std::int64_t channels = features.size(2);
  const Tensor straight = neighbours[0];
  const Tensor diagonal = neighbours[1];
  const Tensor kernel = at::stack({diagonal, straight, diagonal, straight, at::zeros_like(straight),
                                   straight, diagonal, straight, diagonal},
                                  1);
  const Tensor planes = features.transpose(1, 2).unflatten(2, {rules.height, rules.width});
  const Tensor near = at::conv2d(planes, kernel.view({channels, 1, 3, 3}), {}, 1, 1, 1, channels);
  const Tensor sent = (gates * features.unsqueeze(2)).flatten(1, 2);
  const Tensor sums = at::zeros({features.size(0), line_count(rules), channels}, sent.options())
                          .index_add(1, lines, sent);
  const Tensor received = (sums.index_select(1, lines) - sent).view_as(gates) * gates;
  return features + near.flatten(2).transpose(1, 2) + received.sum(2);
}

// Only the logits of sites mean anything.
NetOutput run_lines(const NetShape& shape, const Weights& weights, const Rules& rules,
                    std::span<const Observation> observations,
                    std::optional<Precision> /*learning*/) {
  const lines::Plan plan = lines::plan_of(shape);
  const Boards boards = read_boards(weights, rules, observations);
  const std::vector<Tensor> parts = boards.entries.chunk(2, 3);
  // Each is [position, cell or 1, feature].
  std::vector<Tensor> results;
  const auto operate = [&](const lines::Step& step) {
    switch (step.operation) {
      case lines::Operation::Patterns:
        return parts[lines::kFeatures].sum(2) + boards.is_forbidden * weights.at(step.name);
      case lines::Operation::Mix:
        return mix(rules, results[step.input], weights.at(step.name), parts[lines::kGates],
                   boards.lines);
      case lines::Operation::Pool:
        return at::cat({results[step.input].sum(1, true) * lines::kPoolScale,
                        std::get<0>(results[step.input].max(1, true))},
                       2);
      case lines::Operation::Linear:
      case lines::Operation::Output:
        break;
    }
    return linear(weights, step.name, results[step.input]);
  };
  for (const lines::Step& step : plan.steps) {
    Tensor result = operate(step);
    if (step.added != lines::Step::kNone) result = result + results[step.added];
    if (step.clips) result = clipped(result);
    results.push_back(step.is_per_site ? result * boards.is_site : result);
  }
  return {results[plan.logits].squeeze(2), results[plan.value].flatten()};
}

// Runs the patterns' perceptron in LibTorch, and the rest through site_gradients.h.
Losses learn_lines(const Net& net, const Weights& weights, std::span<const Sample> samples,
                   std::span<float> gradient) {
  BatchReader reader(net.rules);
  // Reading the sites twice is cheaper than keeping them.
  Sites sites{};
  for (const Sample& sample : samples) reader.read(sample.observation, sites);
  const Tensor table = reader.table(weights);
  const Tensor table_gradient = at::zeros_like(table);
  const std::unique_ptr<SiteGradients> gradients = make_site_gradients(
      net, {table.data_ptr<float>(), table_gradient.data_ptr<float>()}, gradient);
  Losses losses;
  for (const Sample& sample : samples) {
    reader.read(sample.observation, sites);
    losses += gradients->add(sample, sites);
  }
  table.backward(table_gradient);
  return losses;
}

}  // namespace

Definition lines::definition() { return {.run = run_lines, .learn_quickly = learn_lines}; }

}  // namespace tengen
