#include "model/onnx/onnx.h"

#include "model/onnx/steps.h"

namespace tengen {
namespace {

constexpr int kOnnxLayoutVersion = 1;
// Its softmax is exactly 0.
constexpr float kBarredLogit = -1e9F;

// The planes do not say whether a pass or a piece's move is legal, so those are never barred.
void add_policy(onnx::Graph& graph, const Rules& rules, const onnx::Input& input,
                const onnx::Output& output) {
  using namespace onnx;
  const Value by_plane =
      graph.op("Transpose", {output.heads[kPolicyHead]}, {list_attribute("perm", {0, 2, 1})});
  Value logits = graph.reshape(by_plane, {0, std::int64_t{policy_planes(rules)} * rules.area()});
  if (!rules.moves_pieces()) {
    // Black's forbidden points are shown to White too.
    const Value barred = rules.fouls == nullptr
                             ? input.forbidden
                             : graph.mul(input.forbidden, graph.sub(graph.number(1), input.phase));
    const Value allowed = graph.op("Greater", {output.rated, barred});
    logits = graph.op("Where", {allowed, logits, graph.number(kBarredLogit)});
  }
  if (rules.has_pass) logits = padded(graph, logits, 1, 2);
  const Value policy = graph.op("Softmax", {logits});
  if (!has_plain_policy(rules)) return graph.output("policy", policy, {policy_size(rules)});
  graph.output("policy", graph.reshape(policy, {0, rules.height, rules.width}),
               {rules.height, rules.width});
}

}  // namespace

std::string encode_onnx(const Net& net, const Rules& rules) {
  using namespace onnx;
  check_plays(net, rules);
  onnx::Graph graph;
  const Value planes =
      graph.input("planes", {example_plane_count(rules), rules.height, rules.width});
  const Value flat = graph.reshape(planes, {0, example_plane_count(rules), rules.area()});
  const auto plane = [&](int index) { return graph.gather(flat, graph.wholes({index}, {}), 1); };
  Input input{plane(0), plane(1), plane(2), graph.reduce("ReduceMax", plane(3), 1, true), {}};
  input.empty = graph.sub(graph.sub(graph.number(1), input.own), input.opponent);
  for (int extra = 0; extra < rules.extra_planes; ++extra)
    input.extra.push_back(plane(kExamplePlanes + extra));
  const Output output = add_plan(graph, net, rules, input);

  add_policy(graph, rules, input, output);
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
