// The training loop: play, learn, evaluate, save. The leader runs it. Any other ranks help with the
// first two steps, and touch no file.
#pragma once

#include <functional>
#include <stop_token>

#include "trainer/ratings/rater.h"
#include "trainer/replica.h"
#include "trainer/startup/open_run.h"

namespace tengen {

// The weights have stopped being finite. The run keeps its last good generation.
class Diverged : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class Training {
 public:
  // Resumes the run in `directory`, or begins one from `start`.
  Training(const RunDirectory& directory, const Config& config, const RunStart& start,
           const Hardware& hardware, const Notify& notify,
           std::optional<OfflineGames> offline = {});

  // The metrics of the last generation that was saved.
  const Metrics& metrics() const { return saved_; }
  const Learner& learner() const { return replica_.learner(); }
  const RatingCurve& ratings() const { return rater_.curve(); }

  // Trains until the config's generations are done, `seconds` have passed, or a stop request comes.
  // The last two lose only the generation in progress. Call it once.
  void run(double seconds, const std::stop_token& stop,
           const std::function<void(const Metrics&)>& on_generation);

 private:
  std::shared_ptr<Ranks> ranks_;
  RunWriter writer_;
  Replica replica_;
  Metrics saved_;
  Rater rater_;
  // The clock started when the run's `seconds` stood at `earlier_seconds_`.
  Stopwatch clock_;
  double earlier_seconds_;
};

// A leader that will not train calls this, so that the other ranks exit.
void dismiss(Ranks& ranks);

// Every other rank waits for the state that the leader starts from, or for its dismissal. With a
// state, it must call `assist`.
std::optional<RunState> await_leader(Ranks& ranks);
void assist(const RunState& state, const RunStart& start, const Hardware& hardware,
            const std::stop_token& stop);

}  // namespace tengen
