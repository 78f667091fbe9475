// Everything but the games that a run needs to go on exactly as if it had never stopped.
#pragma once

#include <map>

#include "trainer/learning/optimizer.h"
#include "trainer/storage/metrics.h"

namespace tengen {

// How far a run has come through other runs' games.
struct OfflineProgress {
  // By each source's identity, the last of its generations that was taken.
  std::map<std::string, int> last_generations;
  // The path of the source that the next generation was to learn from, if any.
  std::string unfinished_source;
};

struct RunState {
  Config config;
  Optimizer optimizer;
  // Of the last whole generation; generation 0 is the untrained net.
  Metrics metrics{};
  // The oldest generation in the replay window.
  int window_start = 1;
  // A first net that could not grow into the run's shape. It plays the games, and is the run's
  // net, until its pupil is level with it.
  std::optional<Net> teacher{};
  OfflineProgress offline{};

  const Net& player() const { return teacher ? *teacher : optimizer.average; }

  // The optimizer's lists of floats, by their names in the file.
  static auto tensors_of(auto& state) {
    std::vector tensors = {std::pair("weights", &state.optimizer.current.weights),
                           std::pair("average", &state.optimizer.average.weights),
                           std::pair("first_moment", &state.optimizer.first_moment),
                           std::pair("second_moment", &state.optimizer.second_moment)};
    if (!state.optimizer.bases.empty()) tensors.emplace_back("bases", &state.optimizer.bases);
    return tensors;
  }
  // The average, labelled with its generation and with how it was trained.
  Net learnt_net() const;
  // That, or the teacher.
  Net published_net() const;
};

std::string encode_state(const RunState& state);
RunState decode_state(std::string_view bytes);
RunState load_run_state(const std::filesystem::path& file);

}  // namespace tengen
