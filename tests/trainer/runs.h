// Small training runs for the tests.
#pragma once

#include "tests/helpers/helpers.h"
#include "trainer/config/config_file.h"
#include "trainer/startup/net_start.h"
#include "trainer/training.h"

namespace tengen {

// The result has no ratings.
inline Config preset(const std::string& name,
                     std::initializer_list<std::string_view> assignments = {}) {
  Config config;
  apply_config(config, find_config(name));
  config.rating.games = 0;
  for (const std::string_view assignment : assignments) apply_assignment(config, assignment);
  return config;
}

inline Config tiny(std::string_view assignment = "net.kind=pairs") {
  return preset("gomoku",
                {"game=mnk:5x5x4", "generations=5", "net.channels=16", "net.blocks=1",
                 "net.layers=1", "selfplay.games=6", "search.simulations=8", "learner.batch=32",
                 "learner.reuse=2", "keep_every=2", "openings.most_stones=8", assignment});
}

// Opens a run of Tengen's own nets, on two threads.
inline Training open_training(const std::filesystem::path& directory, const Config& config,
                              const std::optional<Net>& first_net = {}, const Notify& notify = {},
                              std::optional<OfflineGames> offline = {}) {
  const Hardware hardware{2};
  return {RunDirectory(directory), config, net_start(config, first_net, hardware), hardware, notify,
          std::move(offline)};
}

inline Optimizer optimizer_in(const RunState& state) {
  return load_optimizer(state.learner, state.config);
}

inline Metrics train(
    const std::filesystem::path& directory, const Config& config, int stop_after = -1,
    const Notify& notify = [](const std::string&) {}) {
  Training training = open_training(directory, config, {}, notify);
  std::stop_source stop;
  training.run(1e9, stop.get_token(), [&](const Metrics& metrics) {
    if (metrics.generation == stop_after) stop.request_stop();
  });
  return training.metrics();
}

// Trains to the end, and returns what the user was told.
inline std::string resume(const std::filesystem::path& directory, const Config& config) {
  std::string told;
  train(directory, config, -1, [&](const std::string& news) { told += news + '\n'; });
  return told;
}

}  // namespace tengen
