#include "trainer/storage/run_state.h"

#include "support/error.h"
#include "trainer/config/config_file.h"

namespace tengen {
namespace {

constexpr FileFormat kStateFormat = {"tengen-run", 3};
// The states of our own nets need nothing of a later version.
constexpr FileFormat kNetStateFormat = {kStateFormat.name, 2};
constexpr const char* kLearnerKey = "learner";
constexpr const char* kTeacherPrefix = "teacher.";
constexpr std::string_view kOfflinePrefix = "offline_generation.";
constexpr const char* kOfflineSource = "offline_source";

// All other metadata is the learner's.
bool is_reserved(const std::pair<const std::string, std::string>& entry) {
  const std::string& key = entry.first;
  return key == "format" || key == "format_version" || key == "checksum" || key == "config" ||
         key == "metrics" || key == "window_start" || key == kLearnerKey || key == kOfflineSource ||
         key.starts_with(kOfflinePrefix) || key.starts_with(kTeacherPrefix);
}

}  // namespace

std::string encode_state(const RunState& state) {
  TensorFile file = state.learner;
  for (const auto& entry : file.metadata) {
    if (is_reserved(entry)) throw InputError("a learner may not save the key '{}'", entry.first);
  }
  file.metadata["config"] = to_yaml(state.config);
  file.metadata["metrics"] = to_json(state.metrics);
  file.metadata["window_start"] = std::to_string(state.window_start);
  if (state.learner_name != kNetLearnerName) file.metadata[kLearnerKey] = state.learner_name;

  const TeacherState& teacher = state.teacher;
  if (teacher.net) write_net(*teacher.net, file, kTeacherPrefix);
  if (!teacher.offline_source.empty()) file.metadata[kOfflineSource] = teacher.offline_source;
  for (const auto& [source, generation] : teacher.last_taken)
    file.metadata[std::string(kOfflinePrefix) + source] = std::to_string(generation);
  return encode_tensor_file(file,
                            state.learner_name == kNetLearnerName ? kNetStateFormat : kStateFormat);
}

RunState decode_state(std::string_view bytes) {
  TensorFile file = decode_tensor_file(bytes, kStateFormat);
  RunState state;
  apply_config(state.config, {"", "its settings", file.text("config")});
  state.metrics = parse_metrics(file.text("metrics"));
  state.window_start = static_cast<int>(file.count("window_start", 0, INT32_MAX));
  for (const auto& [key, value] : file.metadata) {
    if (key == kLearnerKey) state.learner_name = value;
    if (key == kOfflineSource) state.teacher.offline_source = value;
    if (!key.starts_with(kOfflinePrefix)) continue;
    state.teacher.last_taken[key.substr(kOfflinePrefix.size())] =
        static_cast<int>(file.count(key, 0, INT32_MAX));
  }
  if (file.metadata.contains(kTeacherPrefix + std::string("kind"))) {
    state.teacher.net = read_net(file, kTeacherPrefix);
    std::erase_if(file.tensors,
                  [](auto& entry) { return entry.first.starts_with(kTeacherPrefix); });
  }
  std::erase_if(file.metadata, is_reserved);
  state.learner = std::move(file);
  return state;
}

RunState load_run_state(const std::filesystem::path& file) {
  const std::string bytes = read_tensor_file(file, kStateFormat);
  return at_place(file.string(), [&] { return decode_state(bytes); });
}

}  // namespace tengen
