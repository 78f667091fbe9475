#include "model/torch/fused_points.h"

#include <ATen/ops/empty.h>
#include <ATen/ops/zeros_like.h>
#include <torch/csrc/autograd/custom_function.h>

#include "model/point_stage.h"

namespace tengen {
namespace {

using at::Tensor;
using torch::autograd::AutogradContext;
using torch::autograd::variable_list;

// `tensors` starts with those of PointTensors, in that order.
template <class Float>
PointTensors<Float> data_of(const variable_list& tensors) {
  const auto data = [&](int index) { return tensors[index].data_ptr<float>(); };
  return {data(0), data(1), data(2), data(3), data(4), data(5), data(6)};
}

// `inputs` is the weights, then the rows.
std::unique_ptr<PointStage> stage_for(const variable_list& inputs) {
  const Tensor& rows = inputs.back();
  const Rules board{.width = static_cast<int>(rows.size(2)),
                    .height = static_cast<int>(rows.size(1))};
  return make_point_stage(board, static_cast<int>(inputs[0].size(1)), data_of<const float>(inputs));
}

template <class Element>
Element* at_position(const Tensor& tensor, std::int64_t position) {
  return tensor.data_ptr<Element>() + position * tensor.stride(0);
}

struct FusedPoints : torch::autograd::Function<FusedPoints> {
  template <class... Tensors>
  static variable_list forward(AutogradContext* context, const Tensors&... tensors) {
    const variable_list inputs = {tensors...};
    context->save_for_backward(inputs);
    const Tensor& rows = inputs.back();
    const Tensor pooled = at::empty({rows.size(0), 2 * inputs[0].size(1)});
    const Tensor logits = at::empty({rows.size(0), rows.size(1) * rows.size(2)});
    const std::unique_ptr<PointStage> stage = stage_for(inputs);
    for (std::int64_t position = 0; position < rows.size(0); ++position) {
      stage->forward(at_position<std::int32_t>(rows, position),
                     at_position<float>(pooled, position), at_position<float>(logits, position));
    }
    return {pooled, logits};
  }

  static variable_list backward(AutogradContext* context, const variable_list& output_gradients) {
    const variable_list inputs = context->get_saved_variables();
    const Tensor& rows = inputs.back();
    variable_list gradients(inputs.size());
    for (std::size_t index = 0; index + 1 < inputs.size(); ++index)
      gradients[index] = at::zeros_like(inputs[index]);
    const PointTensors<float> sums = data_of<float>(gradients);
    const Tensor pooled = output_gradients[0].contiguous();
    const Tensor logits = output_gradients[1].contiguous();
    const std::unique_ptr<PointStage> stage = stage_for(inputs);
    for (std::int64_t position = 0; position < rows.size(0); ++position) {
      stage->backward(at_position<std::int32_t>(rows, position),
                      at_position<float>(pooled, position), at_position<float>(logits, position),
                      sums);
    }
    return gradients;
  }
};

}  // namespace

PointOutput fused_point_stage(const Weights& weights, const PointInput& input) {
  const variable_list outputs = FusedPoints::apply(
      input.table, weights.at("mix.weight"), weights.at("mix.bias"),
      weights.at("policy.hidden.weight"), weights.at("policy.context.weight"),
      weights.at("policy.context.bias"), weights.at("policy.output.weight"), input.rows);
  return {outputs[0], outputs[1]};
}

}  // namespace tengen
