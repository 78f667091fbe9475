// Everything but the games that a run needs to resume exactly as if it had never stopped.
#pragma once

#include <map>

#include "trainer/learning/optimizer_file.h"
#include "trainer/storage/metrics.h"

namespace tengen {

// What a run records of distillation. distillation/teacher.h explains it.
struct TeacherState {
  // The teacher's net, until the student is level with it.
  std::optional<Net> net{};
  // The path of the run whose offline games the next generation learns from, or empty.
  std::string offline_source{};
  // The last generation that was taken from each source of offline games, by its identity.
  std::map<std::string, int> last_taken{};
};

struct RunState {
  Config config;
  // What `Learner::save` gave, and that learner's name.
  TensorFile learner{};
  std::string learner_name = kNetLearnerName;
  // The metrics of the last completed generation. Generation 0 is the untrained net.
  Metrics metrics{};
  // The oldest generation in the replay buffer.
  int window_start = 1;
  TeacherState teacher{};
};

std::string encode_state(const RunState& state);
RunState decode_state(std::string_view bytes);
RunState load_run_state(const std::filesystem::path& file);

}  // namespace tengen
