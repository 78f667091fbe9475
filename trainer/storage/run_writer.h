// Writes a run. Renaming its state into place is what commits a generation: its games and its
// rating's results are written before that, and everything written after it is made again from the
// state on resuming.
#pragma once

#include "support/platform/durable_files.h"
#include "trainer/storage/recovery.h"

namespace tengen {

class RunWriter {
 public:
  // Creates the directory, and keeps other trainers out for as long as this object lives.
  explicit RunWriter(RunDirectory directory);

  const RunDirectory& directory() const { return directory_; }

  // Records that generation 0 is to come from a given net, until `go_on_from` has saved it.
  void await_first_net();
  // Makes `state` the run's newest generation: drops any later files, and finishes whatever a crash
  // left undone of its commit. It records `next` as the settings of the generations to come, and
  // must come before any commit.
  void go_on_from(const RunState& state, const Config& next, const Notify& notify);
  void commit(const RunState& state, std::span<const GameRecord> games,
              const std::optional<RatingGames>& rating = {});

 private:
  void update_events();
  void publish(const RunState& state);

  RunDirectory directory_;
  Descriptor lock_;
  // The length of metrics.jsonl up to the generation that is published next.
  std::size_t metrics_bytes_ = 0;
  std::size_t events_bytes_ = 0;
  // Of the state before the one that is committed next, which is kept in case that gets damaged.
  int window_start_ = 1;
  // The generations up to these have been thinned.
  int nets_thinned_ = 0;
  int games_thinned_ = 0;
};

}  // namespace tengen
