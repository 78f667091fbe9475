// Builds a plan step by step. Each step adds its tensors to the layout, whose order is that of a
// run's stored state: for a released shape it must stay.
#pragma once

#include "model/plan/plan.h"

namespace tengen {

struct LayerOptions {
  // The scale of the first weights. With 1, a layer followed by ReLU keeps the scale of its input.
  float gain = 1;
  // A factor for the learning rate.
  float rate = 1;
  bool has_bias = true;
  // A layer with a residual passes that on unchanged when it is new in a grown net.
  int residual = kNoStep;
  int context = kNoStep;
  bool relu = false;
  // The name of a tensor that this layer's are stored before. By default they come last.
  std::string_view stored_before{};
};

// Its functions take and return the numbers of steps. Steps that do not fit are an InputError.
class Planner {
 public:
  // The number of the first step, which is the net's input: Planes, Patterns or Cells, by its kind.
  static constexpr int kInput = 0;

  explicit Planner(const NetShape& shape, const Rules& rules = {});

  // ReLU always follows.
  int convolution(const std::string& name, int input, int width, int residual = kNoStep);
  int mix(const std::string& name, int input);
  int neighbours(const std::string& name, int input);
  int pool(int input);
  int linear(const std::string& name, int input, int width, const LayerOptions& options = {});
  int output(const std::string& name, int input, float gain, int planes = 1);
  // A number for each site, by weights that the layer `name` makes from the position's `context`.
  int dot(const std::string& name, int input, int context, int planes = 1);
  // The layers `value.second` and `value.output` of a pattern net, after its first value layer.
  int value_layers(int input);

  // The policy's head comes first and the value's second.
  Plan finish(std::vector<Head> heads);

 private:
  int add(Step step);

  Rules rules_;
  LayoutBuilder tensors_;
  bool has_gates_;
  // How the optimizer moves the matrices between hidden layers.
  Update matrices_;
  std::vector<Step> steps_;
};

Plan pairs_plan(const NetShape& shape);
Plan lines_plan(const NetShape& shape);
Plan cells_plan(const NetShape& shape, const Rules& rules);
Plan resnet_plan(const NetShape& shape, const Rules& rules);

}  // namespace tengen
