#include "trainer/distillation/offline_games.h"

#include <algorithm>

#include "support/checksum.h"
#include "support/error.h"
#include "support/file_lines.h"
#include "support/files.h"
#include "support/text.h"
#include "trainer/storage/recovery.h"

namespace tengen {
namespace {

namespace fs = std::filesystem;

// A run's first line of metrics has its times, which no other run shares. It is never thinned, and
// stays the same when the run is moved or copied.
std::string identity_of(const RunDirectory& run) {
  std::string mark = fs::canonical(run.path()).string();
  visit_lines(run.metrics_file(), [&](std::string_view line) {
    mark = line;
    return false;
  });
  return Checksum().add(mark).hex();
}

// For a state that was saved before states recorded it: the source's generation whose games the
// student last copied, or 0.
int last_copied(const RunDirectory& student, const RunDirectory& source) {
  int copied = 0;
  for (const Metrics& metrics : student.load_metrics()) {
    if (metrics.selfplay_seconds == 0) copied = metrics.generation;
  }
  if (copied == 0) return 0;
  const fs::path copy = student.games()[copied];
  if (!fs::exists(copy)) return copied;
  const std::size_t size = fs::file_size(copy);
  for (const int generation : source.games().generations()) {
    const fs::path file = source.games()[generation];
    if (fs::file_size(file) == size && read_file(file, size) == read_file(copy, size))
      return generation;
  }
  // Either the original has been thinned away, or it was another run's.
  return fs::exists(source.games()[copied]) ? 0 : copied;
}

}  // namespace

OfflineGames::OfflineGames(const RunDirectory& source, const RunDirectory& student,
                           const Rules& rules)
    : source_(source), stored_(source.games().generations()) {
  const std::string name = source.path().string();
  if (stored_.empty()) throw InputError("{} is not a run with stored games", name);
  if (std::error_code missing; equivalent(source.path(), student.path(), missing))
    throw InputError("{} is this run itself; use --out for a new one", name);
  if (const Rules theirs = source.load_config().game; to_string(theirs) != to_string(rules))
    throw InputError("{} played {}, and this run is of {}", name, to_string(theirs),
                     to_string(rules));
  identity_ = identity_of(source);
}

void OfflineGames::resume(const RunDirectory& student, const RunState& state,
                          const Notify& notify) {
  const OfflineProgress& progress = state.offline;
  if (identity_.empty()) {
    if (progress.unfinished_source.empty()) return;
    return notify(fmt::format(
        "the run was learning from the games of {}; without --games-from it now plays its own",
        printable(progress.unfinished_source)));
  }
  if (progress.last_generations.empty()) {
    last_taken_ = last_copied(student, source_);
  } else if (progress.last_generations.contains(identity_)) {
    last_taken_ = progress.last_generations.at(identity_);
  }
  if (!has_more()) {
    notify(fmt::format("the run has learnt from all the stored games of {}, so it plays its own",
                       source_.path().string()));
  }
}

bool OfflineGames::has_more() {
  if (identity_.empty()) return false;
  const auto next = std::ranges::upper_bound(stored_, last_taken_);
  if (next == stored_.end() || !fs::exists(source_.games()[*next]))
    stored_ = source_.games().generations();
  return !stored_.empty() && stored_.back() > last_taken_;
}

std::vector<GameRecord> OfflineGames::take(const Notify& notify) {
  if (!has_more()) return {};
  const int next = *std::ranges::upper_bound(stored_, last_taken_);
  if (next > last_taken_ + 1 && !has_told_of_gaps_) {
    has_told_of_gaps_ = true;
    notify(fmt::format(
        "{} has been thinned, and no longer has the games of generation {}; the run takes those "
        "that are left, from generation {}",
        source_.path().string(), last_taken_ + 1, next));
  }
  last_taken_ = next;
  return whole_games(source_, next, notify);
}

void OfflineGames::note_progress(OfflineProgress& progress, bool takes_more) const {
  if (last_taken_ > 0) progress.last_generations[identity_] = last_taken_;
  progress.unfinished_source = takes_more ? printable(source_.path().string()) : "";
}

}  // namespace tengen
