#include "model/resnet/architecture.h"

#include "model/resnet/baked.h"
#include "model/resnet/evaluator.h"

namespace tengen::resnet {
namespace {

void add_normed_convolution(LayoutBuilder& net, const std::string& layer, int outputs, int inputs,
                            bool ends_block = false) {
  net.add_weight(layer, {outputs, inputs, 3, 3}, 0.5F);
  net.add(layer + ".scale", {outputs}, ends_block ? 0.3F : 1, 0).mutes_layer = ends_block;
  net.add(layer + ".shift", {outputs}, 0, 0);
  net.add_statistic(layer + ".mean", outputs, 0);
  net.add_statistic(layer + ".variance", outputs, 1);
}

Layout layout(const NetShape& shape) {
  const int channels = shape.channels;
  LayoutBuilder net;
  // Muon is for the matrices between hidden features.
  net.matrices = Update::Adam;
  add_normed_convolution(net, "stem", channels, kInputPlanes);
  net.matrices = Update::Muon;
  for (int block = 0; block < shape.blocks; ++block) {
    const std::string name = "block" + std::to_string(block);
    add_normed_convolution(net, name + ".first", channels, channels);
    add_normed_convolution(net, name + ".second", channels, channels, true);
  }
  net.add_weight("policy.hidden", {channels, channels}, 0.7F);
  net.add_linear("policy.context", channels, 2 * channels, 0.1F).input_runs = 2;
  net.add_weight("policy.output", {1, channels}, 0.2F).update = Update::Adam;
  net.add_linear("value.first", kValueHidden, 2 * channels, 0.5F).input_runs = 2;
  net.add_linear("value.output", 1, kValueHidden, 0.1F).update = Update::Adam;
  return net.finish();
}

RatedPoints empty_points(const NetShape& /*shape*/, const Rules& rules) {
  return [board = Board(rules).empty_points()](const Observation& seen) {
    return board - seen.own - seen.opponent;
  };
}

std::size_t prepared_bytes(const NetShape& shape, const Rules& /*rules*/) {
  return sizeof(float) * layout(shape).size * kPatchArea / 9;
}

// Two maps of features for each convolution, and a few more for the heads.
std::size_t bytes_per_sample(const NetShape& shape, const Rules& rules) {
  return sizeof(float) * shape.channels * rules.area() * (4 * shape.blocks + 8);
}

}  // namespace

Architecture architecture() {
  return {.depth = &NetShape::blocks,
          .layout = layout,
          .rated_points = empty_points,
          .evaluators = [](const Net& net, int /*threads*/) { return resnet_evaluators(net); },
          .prepared_bytes = prepared_bytes,
          .bytes_per_sample = bytes_per_sample};
}

}  // namespace tengen::resnet
