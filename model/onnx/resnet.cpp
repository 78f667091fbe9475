// As model/resnet/definition.cpp has it.
#include "model/onnx/nets.h"
#include "model/resnet/architecture.h"

namespace tengen::onnx {

Output add_resnet(Graph& graph, const Net& net, const Rules& rules, const Input& input) {
  const auto layer = [&](const std::string& name, const Value& images) {
    std::vector inputs = {graph.op("Conv", {images, weights(graph, net, name + ".weight")},
                                   {list_attribute("pads", {1, 1, 1, 1})})};
    for (const char* const part : {".scale", ".shift", ".mean", ".variance"})
      inputs.push_back(weights(graph, net, name + part));
    return graph.op("BatchNormalization", inputs,
                    {real_attribute("epsilon", resnet::kNormEpsilon)});
  };
  const Value ones = graph.add(graph.add(input.own, input.opponent), input.empty);
  const Value planes = graph.concat(
      {input.own, input.opponent, input.forbidden, graph.mul(ones, input.phase), ones}, 1);
  Value tower = graph.relu(
      layer("stem", graph.reshape(planes, {0, resnet::kInputPlanes, rules.height, rules.width})));
  for (int block = 0; block < net.shape.blocks; ++block) {
    const std::string name = "block" + std::to_string(block);
    const Value branch = layer(name + ".second", graph.relu(layer(name + ".first", tower)));
    tower = graph.relu(graph.add(branch, tower));
  }
  const Value features = graph.op("Transpose", {graph.reshape(tower, {0, 0, rules.area()})},
                                  {list_attribute("perm", {0, 2, 1})});
  const Value pooled = graph.concat(
      {graph.reduce("ReduceMean", features, 1, true), graph.reduce("ReduceMax", features, 1, true)},
      2);
  const Value context = linear(graph, net, "policy.context", pooled);
  const Value hidden =
      graph.relu(graph.add(linear(graph, net, "policy.hidden", features), context));
  return {
      graph.reshape(linear(graph, net, "policy.output", hidden), {0, rules.area()}), input.empty,
      linear(graph, net, "value.output", graph.relu(linear(graph, net, "value.first", pooled)))};
}

}  // namespace tengen::onnx
