// Writes a run. Renaming its state into place is what commits a generation: its games and its
// rating's results are written before that, and everything written after it is made again from the
// state on resuming.
#pragma once

#include "support/platform/durable_files.h"
#include "trainer/storage/recovery.h"

namespace tengen {

class RunWriter {
 public:
  // Creates the directory, and keeps other trainers out for as long as this object lives. Files
  // there that are not a run's, and that a run would overwrite, are an InputError.
  explicit RunWriter(RunDirectory directory);

  const RunDirectory& directory() const { return directory_; }

  // Records that generation 0 is to come from a given net, until `resume_from` has saved it.
  void mark_init_pending();
  // Makes `state` the run's newest generation: drops any later files, and finishes whatever a crash
  // left undone of its commit. `checkpoint` is the learner's, encoded, and `next` has the settings
  // of the generations to come. This call must come before any commit.
  void resume_from(const RunState& state, std::string_view checkpoint, const Config& next,
                   const Notify& notify);
  void commit(const RunState& state, std::string_view checkpoint, std::span<const GameRecord> games,
              const std::optional<RatingGames>& rating = {});

 private:
  void update_events();
  void publish(const RunState& state, std::string_view checkpoint);

  RunDirectory directory_;
  Descriptor lock_;
  // The length of metrics.jsonl up to the generation that is published next.
  std::size_t metrics_bytes_ = 0;
  std::size_t events_bytes_ = 0;
  // The previous state is kept in case the next gets damaged, and so are the games from here on.
  int window_start_ = 1;
  // Old nets and games have been pruned up to these generations.
  int nets_pruned_ = 0;
  int games_pruned_ = 0;
};

}  // namespace tengen
