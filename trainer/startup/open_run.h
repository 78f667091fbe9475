// Opens a run's directory: begins a new run there, or resumes the one that it holds.
#pragma once

#include "trainer/learning/learner.h"
#include "trainer/storage/run_writer.h"

namespace tengen {

// What a run starts from, if it has not started yet.
struct RunStart {
  // The learner as it is in generation 0. Resuming restores the saved state into it.
  std::shared_ptr<Learner> learner;
  // A teacher's net is the run's net until it retires, so `load_checkpoint` must read such files.
  std::optional<Net> teacher{};
  // This is set only if the user gave the first weights, as with --init. It says whether the run in
  // a directory started from other ones.
  std::function<bool(const RunDirectory&)> started_from_another_net{};
  // What the user is told when the run starts, if anything.
  std::string notice{};
};

// Returns the state to train from, which the learner then has too. Nothing is written unless
// `config` and `start` suit the run.
RunState open_run(RunWriter& writer, Config config, const RunStart& start, const Notify& notify);

}  // namespace tengen
