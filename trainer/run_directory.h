// A run's files. Renaming state.safetensors into place is what commits a generation: its games are
// written before that, and everything written after it is made again from the state on resuming.
#pragma once

#include <filesystem>
#include <optional>

#include "selfplay/game_record.h"
#include "support/files.h"
#include "trainer/run_state.h"

namespace tengen {

class RunDirectory {
 public:
  explicit RunDirectory(std::filesystem::path path) : path_(std::move(path)) {}

  const std::filesystem::path& path() const { return path_; }

  std::filesystem::path config_file() const;
  std::filesystem::path metrics_file() const;
  std::filesystem::path games_file(int generation) const;
  std::filesystem::path net_file(int generation) const;

  // Nothing if no run has begun here. A directory that holds anything else is an InputError.
  std::optional<Config> load_config() const;
  // Nothing if generation 0 has not been committed.
  std::optional<RunState> load_state(const Config& config) const;
  std::vector<GameRecord> load_generation(int generation) const;
  // The first `skipped` lines are not parsed.
  std::vector<Metrics> load_metrics(int skipped = 0) const;
  Net load_first_net() const { return load_net(net_file(0)); }
  // In order of generation.
  std::vector<std::filesystem::path> net_files() const;
  std::vector<std::filesystem::path> game_files() const;

  // Creates the directory and keeps other trainers out for as long as this object lives. The calls
  // below need it.
  void claim();
  void save_config(const Config& config) const;
  void commit(const RunState& state, std::span<const GameRecord> games, int keep_every);
  // Finishes whatever a crash left undone of the commit of `state`.
  void repair(const RunState& state, int keep_every);

 private:
  void publish(const RunState& state, int keep_every);

  std::filesystem::path path_;
  Descriptor lock_;
  // The length of metrics.jsonl up to the generation that is published next.
  std::size_t metrics_bytes_ = 0;
};

}  // namespace tengen
