#include "trainer/run_state.h"

#include <limits>

#include "model/tensor_file.h"
#include "support/text.h"
#include "trainer/config_file.h"

namespace tengen {
namespace {

constexpr FileFormat kStateFormat = {"tengen-run", 1};

template <class Number>
Number read_count(const TensorFile& file, const std::string& key) {
  return parse_number<Number>(file.text(key), 0, std::numeric_limits<Number>::max());
}

}  // namespace

Net RunState::published_net() const {
  Net net = optimizer.average;
  net.generation = metrics.generation;
  net.tactics = config.selfplay.search.tactics;
  net.visit_targets = config.selfplay.search.root == RootPolicy::Dirichlet;
  return net;
}

std::string encode_state(const RunState& state) {
  TensorFile file;
  file.metadata = {{"config", to_yaml(state.config)},
                   {"steps", std::to_string(state.optimizer.steps)},
                   {"samples", std::to_string(state.optimizer.samples)},
                   {"window_start", std::to_string(state.window_start)},
                   {"metrics", to_json(state.metrics)}};
  for (const auto& [name, values] : RunState::tensors_of(state))
    file.tensors[name] = {{std::ssize(*values)}, *values};
  return encode_tensor_file(file, kStateFormat);
}

RunState decode_state(std::string_view bytes) {
  const TensorFile file = decode_tensor_file(bytes, kStateFormat);
  Config config;
  apply_config(config, {"", "its settings", file.text("config")});
  // Before anything is made as large as the settings say.
  file.values("weights", {static_cast<std::int64_t>(layout_of(config.net).size)});
  RunState state{config, Optimizer(random_net(config.game, config.net, 0)),
                 parse_metrics(file.text("metrics")), read_count<int>(file, "window_start")};
  for (const auto& [name, values] : RunState::tensors_of(state))
    *values = file.values(name, {std::ssize(*values)});
  state.optimizer.steps = read_count<std::int64_t>(file, "steps");
  state.optimizer.samples = read_count<std::int64_t>(file, "samples");
  return state;
}

}  // namespace tengen
