// Distillation. A teacher supplies the games that the run's own net, the student, learns from,
// until it retires. Its games are offline ones (--games-from), which end when they are used up, or
// those of a net (--init), which retires once the student is level with it. Offline games come
// first.
#pragma once

#include "trainer/distillation/offline_games.h"
#include "trainer/hardware/hardware.h"
#include "trainer/learning/learner.h"

namespace tengen {

// Every rank has one, but only the leader's reads games, plays matches and tells the user.
class Teacher {
 public:
  Teacher(Hardware hardware, Notify notify, std::optional<OfflineGames> offline = {})
      : hardware_(std::move(hardware)), notify_(std::move(notify)), offline_(std::move(offline)) {}

  // Brings the leader's state into line with the offline games that this call was given.
  void resume(const RunDirectory& directory, RunState& state);
  // The leader calls this while `state.teacher.offline_source` is set. It returns no games if their
  // file is damaged or gone.
  std::vector<GameRecord> take_offline_games(RunState& state);
  // The net that plays the run's games and is rated: the teacher's, or else the student.
  std::shared_ptr<const ModelCheckpoint> player(
      const RunState& state, std::shared_ptr<const ModelCheckpoint> student) const;
  // All ranks call this after each generation. It returns false after a stop request.
  bool retire_if_done(RunState& state, const std::shared_ptr<const ModelCheckpoint>& student);

 private:
  int last_taken(const RunState& state) const;
  std::optional<int> next_offline_generation(const RunState& state) const;

  Hardware hardware_;
  Notify notify_;
  std::optional<OfflineGames> offline_;
  bool has_reported_gap_ = false;
};

}  // namespace tengen
