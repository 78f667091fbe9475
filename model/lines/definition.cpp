#include "model/lines/definition.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/conv2d.h>
#include <ATen/ops/stack.h>
#include <ATen/ops/zeros.h>
#include <ATen/ops/zeros_like.h>

#include "model/lines/gradients.h"
#include "model/lines/plan.h"
#include "model/lines/reader.h"
#include "model/sites/definition.h"

namespace tengen::lines {
namespace {

using at::Tensor;

// [cell * kDirections + direction]
Tensor line_numbers(const Rules& rules) {
  const Tensor lines = at::zeros({rules.area(), kDirections}, at::kLong);
  auto line = lines.accessor<std::int64_t, 2>();
  for (const PointSet board = Board(rules).empty_points(); const Point point : board)
    std::ranges::copy(lines_through(rules, point), line[rules.cell(point)].data());
  return lines.flatten();
}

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

NetOutput run(const NetShape& shape, const Weights& weights, const Rules& rules,
              std::span<const Observation> observations, std::optional<Precision> /*learning*/) {
  sites::Boards boards(rules, std::ssize(observations));
  const Reader reader(rules);
  Reading reading{};
  for (int position = 0; const Observation& observation : observations) {
    reader.read(observation, reading);
    boards.set(position++, observation, reading);
  }
  const Tensor lines = line_numbers(rules).to(weights.begin()->second.device());
  return boards.run(plan_of(shape), weights,
                    [&](const Tensor& features, const Tensor& neighbours, const Tensor& gates) {
                      return mix(rules, features, neighbours, gates, lines);
                    });
}

}  // namespace

Definition definition() { return {.run = run, .learn_quickly = add_gradients}; }

}  // namespace tengen::lines
