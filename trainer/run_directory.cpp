#include "trainer/run_directory.h"

#include <algorithm>

#include "model/tensor_file.h"
#include "support/text.h"
#include "trainer/config_file.h"

namespace tengen {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kStateName = "state.safetensors";

constexpr std::string_view kConfigHeading = "# The settings of this Tengen run.\n";
constexpr std::size_t kMaxMetricsBytes = 1024 * kMebibyte;

std::vector<fs::path> files_in(const fs::path& directory, std::string_view extension) {
  std::vector<fs::path> files;
  std::error_code missing;
  for (const fs::directory_entry& entry : fs::directory_iterator(directory, missing)) {
    if (entry.path().extension() == extension) files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

// The whole lines of the file; a crash may have left half of one.
std::string read_whole_lines(const fs::path& file) {
  const std::string text = fs::exists(file) ? read_file(file, kMaxMetricsBytes) : "";
  return text.substr(0, text.rfind('\n') + 1);
}

}  // namespace

fs::path RunDirectory::config_file() const { return path_ / "config.yaml"; }

fs::path RunDirectory::metrics_file() const { return path_ / "metrics.jsonl"; }

fs::path RunDirectory::games_file(int generation) const {
  return path_ / "games" / fmt::format("{:06}.games", generation);
}

fs::path RunDirectory::net_file(int generation) const {
  return path_ / "nets" / fmt::format("{:06}.safetensors", generation);
}

std::optional<Config> RunDirectory::load_config() const {
  if (!fs::exists(path_)) return std::nullopt;
  const fs::path file = config_file();
  if (fs::exists(file)) {
    const ConfigText text = read_config(file);
    if (text.yaml.starts_with(kConfigHeading) || fs::exists(path_ / kStateName)) {
      Config config;
      apply_config(config, text);
      return config;
    }
  }
  const auto is_leftover = [&](const fs::directory_entry& entry) {
    return entry.path() == scratch_path(file);
  };
  if (fs::is_directory(path_) && std::ranges::all_of(fs::directory_iterator(path_), is_leftover)) {
    return std::nullopt;
  }
  throw InputError("{} exists and is not a run; choose another directory with --out",
                   path_.string());
}

std::optional<RunState> RunDirectory::load_state(const Config& config) const {
  const fs::path file = path_ / kStateName;
  if (!fs::exists(file)) {
    if (!fs::exists(path_ / kLatestNetName)) return std::nullopt;
    throw InputError(
        "{} is missing, so this run cannot go on; start another from its net with --init",
        file.string());
  }
  const std::string bytes = read_file(file, kMaxTensorFileBytes);
  return at_place(file.string(), [&] { return decode_state(bytes, config.game, config.net); });
}

std::vector<GameRecord> RunDirectory::load_generation(int generation) const {
  return load_games(games_file(generation)).games;
}

std::vector<Metrics> RunDirectory::load_metrics(int skipped) const {
  const fs::path file = metrics_file();
  const std::string text = read_whole_lines(file);
  std::vector<Metrics> history;
  for (int number = 0; const std::string_view line : split(text, "\r\n")) {
    if (++number <= skipped) continue;
    history.push_back(
        at_place(fmt::format("{}:{}", file.string(), number), [&] { return parse_metrics(line); }));
  }
  return history;
}

std::vector<fs::path> RunDirectory::net_files() const {
  return files_in(path_ / "nets", ".safetensors");
}

std::vector<fs::path> RunDirectory::game_files() const {
  return files_in(path_ / "games", ".games");
}

void RunDirectory::claim() {
  std::error_code error;
  fs::create_directories(path_, error);
  if (error) throw InputError("cannot create {}: {}", path_.string(), error.message());
  lock_ = try_lock_directory(path_);
  if (!lock_.is_open())
    throw InputError("another 'train' is already running in {}", path_.string());
}

void RunDirectory::save_config(const Config& config) const {
  write_file_atomically(config_file(), std::string(kConfigHeading) + to_yaml(config));
  fs::create_directory(path_ / "games");
  fs::create_directory(path_ / "nets");
}

void RunDirectory::commit(const RunState& state, std::span<const GameRecord> games,
                          int keep_every) {
  if (!games.empty()) {
    write_file_atomically(games_file(state.metrics.generation),
                          encode_games(state.optimizer.current.rules, games));
  }
  write_file_atomically(path_ / kStateName, encode_state(state));
  publish(state, keep_every);
}

void RunDirectory::repair(const RunState& state, int keep_every) {
  const std::string text = read_whole_lines(metrics_file());
  const auto earlier = std::ranges::count_if(load_metrics(), [&](const Metrics& metrics) {
    return metrics.generation < state.metrics.generation;
  });
  metrics_bytes_ = 0;
  for (int line = 0; line < earlier; ++line) {
    metrics_bytes_ = text.find('\n', text.find('{', metrics_bytes_)) + 1;
  }
  fs::remove(games_file(state.metrics.generation + 1));
  publish(state, keep_every);
}

void RunDirectory::publish(const RunState& state, int keep_every) {
  const int generation = state.metrics.generation;
  const std::string net = encode_net(state.optimizer.average);
  write_file_atomically(net_file(generation), net);
  write_file_atomically(path_ / kLatestNetName, net);
  const std::string line = generation > 0 ? to_json(state.metrics) + '\n' : "";
  replace_tail(metrics_file(), metrics_bytes_, line);
  metrics_bytes_ += line.size();
  const int aged = generation - keep_every;
  if (aged > 0 && aged % keep_every != 0) fs::remove(net_file(aged));
}

}  // namespace tengen
