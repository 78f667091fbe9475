// Offline games: another run's stored games, which take the place of a run's own self-play. So a
// small net can learn from a large one's play, and shapes can be compared on the same games.
#pragma once

#include "support/notify.h"
#include "trainer/storage/run_directory.h"

namespace tengen {

class OfflineGames {
 public:
  // There are none.
  OfflineGames() = default;
  // An InputError unless `source` is another run than `student`, and has games of these rules.
  OfflineGames(const RunDirectory& source, const RunDirectory& student, const Rules& rules);

  // Skips the games that the student has learnt from. `notify` hears if that leaves none.
  void resume(const RunDirectory& student, const RunState& state, const Notify& notify);
  // The source may still be training, and so gain and lose games at any time.
  bool has_more();
  // The games of the source's next stored generation; none if their file is damaged or gone.
  std::vector<GameRecord> take(const Notify& notify);
  // Enters in the student's state how far it has come.
  void note_progress(OfflineProgress& progress, bool takes_more) const;

 private:
  RunDirectory source_{{}};
  // Empty if there is no source.
  std::string identity_;
  // The source's generations that had games when it was last listed.
  std::vector<int> stored_;
  int last_taken_ = 0;
  bool has_told_of_gaps_ = false;
};

}  // namespace tengen
