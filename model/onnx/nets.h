// Each kind of net as a part of an ONNX graph. Cells are numbered as by Rules::cell.
#pragma once

#include "model/net.h"
#include "model/onnx/graph.h"

namespace tengen::onnx {

// Each is [position, cell], but the phase is [position, 1].
struct Input {
  Value own;
  Value opponent;
  Value forbidden;
  Value phase;
  Value empty;
};

struct Output {
  // These two are [position, cell]. A cell that the net rates has a 1.
  Value logits;
  Value rated;
  // One for each position, before the tanh.
  Value value;
};

Output add_pattern_net(Graph& graph, const Net& net, const Rules& rules, const Input& input);
Output add_resnet(Graph& graph, const Net& net, const Rules& rules, const Input& input);

inline Value weights(Graph& graph, const Net& net, const std::string& name) {
  return graph.numbers(net.tensor(name), net.layout[name].shape, name);
}

// By NAME.weight, and by NAME.bias if there is one.
inline Value linear(Graph& graph, const Net& net, const std::string& name, const Value& input) {
  const Value product =
      graph.op("MatMul", {input, graph.op("Transpose", {weights(graph, net, name + ".weight")})});
  return net.layout.find(name + ".bias") == nullptr
             ? product
             : graph.add(product, weights(graph, net, name + ".bias"));
}

}  // namespace tengen::onnx
