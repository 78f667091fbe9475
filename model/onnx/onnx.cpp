#include "model/onnx/onnx.h"

#include "model/onnx/steps.h"

namespace tengen {
namespace {

constexpr int kOnnxLayoutVersion = 1;
// Its softmax is exactly 0.
constexpr float kBarredLogit = -1e9F;

}  // namespace

std::string encode_onnx(const Net& net, const Rules& rules) {
  using namespace onnx;
  check_plays(net, rules);
  onnx::Graph graph;
  const Value planes = graph.input("planes", {kExamplePlanes, rules.height, rules.width});
  const Value flat = graph.reshape(planes, {0, kExamplePlanes, rules.area()});
  const auto plane = [&](int index) { return graph.gather(flat, graph.wholes({index}, {}), 1); };
  Input input{plane(0), plane(1), plane(2), graph.reduce("ReduceMax", plane(3), 1, true), {}};
  input.empty = graph.sub(graph.sub(graph.number(1), input.own), input.opponent);
  const Output output = add_plan(graph, net, rules, input);

  // Black's forbidden points are shown to White too.
  const Value barred = rules.fouls == nullptr
                           ? input.forbidden
                           : graph.mul(input.forbidden, graph.sub(graph.number(1), input.phase));
  const Value allowed = graph.op("Greater", {output.rated, barred});
  const Value logits =
      graph.op("Where", {allowed, graph.reshape(output.heads[kPolicyHead], {0, rules.area()}),
                         graph.number(kBarredLogit)});
  graph.output("policy",
               graph.reshape(graph.op("Softmax", {logits}), {0, rules.height, rules.width}),
               {rules.height, rules.width});
  graph.output("value", graph.op("Tanh", {graph.reshape(output.heads[kValueHead], {-1})}), {});
  for (std::size_t number = kValueHead + 1; number < output.heads.size(); ++number) {
    const Head& head = net.plan.heads[number];
    const bool is_per_site = net.plan.steps[head.step].is_per_site;
    graph.output(head.name,
                 graph.reshape(output.heads[number],
                               is_per_site ? Wholes{-1, rules.height, rules.width} : Wholes{-1}),
                 is_per_site ? Wholes{rules.height, rules.width} : Wholes{});
  }
  return graph.model({{"format_version", std::to_string(kOnnxLayoutVersion)},
                      {"game", to_string(rules)},
                      {"net", to_string(net.shape)}});
}

}  // namespace tengen
