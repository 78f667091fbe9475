#include "trainer/storage/run_state.h"

#include "model/tensor_file.h"
#include "support/error.h"
#include "trainer/config/config_file.h"

namespace tengen {
namespace {

constexpr FileFormat kStateFormat = {"tengen-run", 2};
constexpr const char* kTeacherPrefix = "teacher.";
constexpr std::string_view kOfflinePrefix = "offline_generation.";
constexpr const char* kOfflineSource = "offline_source";

}  // namespace

Net RunState::learnt_net() const {
  Net net = optimizer.average;
  net.generation = metrics.generation;
  net.samples = optimizer.all_samples();
  net.tactics = config.selfplay.search.tactics;
  net.visit_targets = config.selfplay.search.root == RootPolicy::Dirichlet;
  return net;
}

Net RunState::published_net() const {
  if (!teacher) return learnt_net();
  Net net = *teacher;
  net.generation = metrics.generation;
  return net;
}

std::string encode_state(const RunState& state) {
  TensorFile file;
  file.metadata = {{"config", to_yaml(state.config)},
                   {"steps", std::to_string(state.optimizer.steps)},
                   {"samples", std::to_string(state.optimizer.samples)},
                   {"earlier_samples", std::to_string(state.optimizer.earlier_samples)},
                   {"steps_at_growth", std::to_string(state.optimizer.steps_at_growth)},
                   {"window_start", std::to_string(state.window_start)},
                   {"metrics", to_json(state.metrics)}};
  for (const auto& [source, generation] : state.offline.last_generations)
    file.metadata[std::string(kOfflinePrefix) + source] = std::to_string(generation);
  if (!state.offline.unfinished_source.empty())
    file.metadata[kOfflineSource] = state.offline.unfinished_source;
  write_shape(state.optimizer.current.shape, file);
  if (state.teacher) write_net(*state.teacher, file, kTeacherPrefix);
  for (const auto& [name, values] : RunState::tensors_of(state))
    file.tensors[name] = {{std::ssize(*values)}, *values};
  return encode_tensor_file(file, kStateFormat);
}

RunState decode_state(std::string_view bytes) {
  const TensorFile file = decode_tensor_file(bytes, kStateFormat);
  Config config;
  apply_config(config, {"", "its settings", file.text("config")});
  // In version 1 no net grew, and none brought samples with it.
  const bool is_first_version = file.count("format_version") == 1;
  const NetShape shape = is_first_version ? config.net : read_shape(file);
  // Before anything is made as large as the settings say.
  file.values("weights", {static_cast<std::int64_t>(layout_of(shape).size)});
  RunState state{config, Optimizer(random_net(config.game, shape, 0)),
                 parse_metrics(file.text("metrics")),
                 static_cast<int>(file.count("window_start", 0, INT32_MAX))};
  for (const auto& [name, values] : RunState::tensors_of(state))
    *values = file.values(name, {std::ssize(*values)});
  state.optimizer.steps = file.count("steps");
  state.optimizer.samples = file.count("samples");
  if (!is_first_version) state.optimizer.earlier_samples = file.count("earlier_samples");
  if (file.metadata.contains("steps_at_growth"))
    state.optimizer.steps_at_growth = file.count("steps_at_growth", 0, state.optimizer.steps);
  if (file.metadata.contains(kTeacherPrefix + std::string("kind")))
    state.teacher = read_net(file, kTeacherPrefix);
  for (const auto& [key, value] : file.metadata) {
    if (key == kOfflineSource) state.offline.unfinished_source = value;
    if (!key.starts_with(kOfflinePrefix)) continue;
    state.offline.last_generations[key.substr(kOfflinePrefix.size())] =
        static_cast<int>(file.count(key, 0, INT32_MAX));
  }
  return state;
}

RunState load_run_state(const std::filesystem::path& file) {
  const std::string bytes = read_tensor_file(file, kStateFormat);
  return at_place(file.string(), [&] { return decode_state(bytes); });
}

}  // namespace tengen
