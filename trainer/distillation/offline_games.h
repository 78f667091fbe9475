// Offline games: those that another run has stored. That run may still be training, and so gain and
// lose games at any time.
#pragma once

#include "trainer/storage/run_directory.h"

namespace tengen {

struct OfflineGames {
  // Throws an InputError unless `run` is another run than `student`, with games of these rules.
  OfflineGames(const RunDirectory& run, const RunDirectory& student, const Rules& rules);

  // Returns the source's first generation after `last` that still has games.
  std::optional<int> next_after(int last) const;
  // Returns the source's generation whose games the student last copied, or 0. The states of
  // earlier releases do not record that.
  int last_copied_by(const RunDirectory& student) const;

  RunDirectory source;
  // The identity stays the same when the source is moved or copied.
  std::string identity;
};

}  // namespace tengen
