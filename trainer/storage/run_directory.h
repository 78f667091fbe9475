// Names and reads the files of a run. docs/formats.md describes each.
#pragma once

#include <filesystem>
#include <optional>

#include "selfplay/game_record.h"
#include "trainer/config/config_file.h"
#include "trainer/storage/rating_games.h"
#include "trainer/storage/run_state.h"

namespace tengen {

// A folder with a file for each of some generations.
class GenerationFiles {
 public:
  GenerationFiles(std::filesystem::path folder, std::string_view extension)
      : folder_(std::move(folder)), extension_(extension) {}

  const std::filesystem::path& folder() const { return folder_; }
  std::filesystem::path operator[](int generation) const { return folder_ / name_of(generation); }
  // Returns the generations that have a file, in order.
  std::vector<int> generations() const;

 private:
  std::string name_of(int generation) const;

  std::filesystem::path folder_;
  std::string_view extension_;
};

class RunDirectory {
 public:
  explicit RunDirectory(std::filesystem::path path) : path_(std::move(path)) {}

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path config_file() const { return path_ / "config.yaml"; }
  std::filesystem::path metrics_file() const { return path_ / "metrics.jsonl"; }
  std::filesystem::path events_file() const { return path_ / "events.out.tfevents.tengen"; }
  std::filesystem::path latest_net() const { return path_ / kLatestNetName; }
  std::filesystem::path student_net() const { return path_ / "pupil.safetensors"; }
  std::filesystem::path lock_file() const { return path_ / ".lock"; }
  // This file exists from the start of an --init until a state holds that net.
  std::filesystem::path pending_init_file() const { return path_ / ".init-pending"; }
  GenerationFiles games() const { return {path_ / "games", ".games"}; }
  GenerationFiles nets() const { return {path_ / "nets", ".safetensors"}; }
  GenerationFiles states() const { return {path_ / "states", ".safetensors"}; }
  GenerationFiles ratings() const { return {path_ / "ratings", ".json"}; }
  GenerationFiles early_nets() const { return {path_ / "ratings", ".safetensors"}; }

  // If the directory holds no run, anything that a new run would overwrite there is an InputError.
  bool holds_run() const;

  Config load_config() const;
  RunState load_state(int generation) const;
  RatingGames load_rating(int generation) const;
  // Returns the complete lines of metrics.jsonl; a crash may have left half of one.
  std::string read_metrics() const;
  // Damaged lines are left out.
  std::vector<Metrics> load_metrics() const;

 private:
  std::filesystem::path path_;
};

// Whether ratings keep a copy of this generation's net. A run may gain more before the first net
// that `keep_every` keeps than games across that one step could measure.
bool is_early_net(int generation, const Config& config);

// Returns the text of a run's config.yaml.
std::string run_config_text(const Config& config);
bool is_run_config(const ConfigText& text);

}  // namespace tengen
