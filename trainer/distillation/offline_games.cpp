#include "trainer/distillation/offline_games.h"

#include <algorithm>

#include "support/checksum.h"
#include "support/file_lines.h"
#include "support/files.h"

namespace tengen {

namespace fs = std::filesystem;

OfflineGames::OfflineGames(const RunDirectory& run, const RunDirectory& student, const Rules& rules)
    : source(run) {
  const std::string name = run.path().string();
  if (run.games().generations().empty())
    throw InputError("{} is not a run with stored games", name);
  if (std::error_code missing; equivalent(run.path(), student.path(), missing))
    throw InputError("{} is this run itself; use --out for a new one", name);
  if (const Rules theirs = run.load_config().game; to_string(theirs) != to_string(rules))
    throw InputError("{} played {}, and this run is of {}", name, to_string(theirs),
                     to_string(rules));
  // A run's first line of metrics is never deleted, and has times that no other run shares.
  std::string mark = fs::canonical(run.path()).string();
  visit_lines(run.metrics_file(), [&](std::string_view line) {
    mark = line;
    return false;
  });
  identity = Checksum().add(mark).hex();
}

std::optional<int> OfflineGames::next_after(int last) const {
  // The folder is listed only at a gap, since it may hold thousands of files.
  if (last < kMostGenerations && fs::exists(source.games()[last + 1])) return last + 1;
  const std::vector<int> stored = source.games().generations();
  const auto next = std::ranges::upper_bound(stored, last);
  return next == stored.end() ? std::nullopt : std::optional(*next);
}

int OfflineGames::last_copied_by(const RunDirectory& student) const {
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
  // Either the original has been deleted, or it was another run's.
  return fs::exists(source.games()[copied]) ? 0 : copied;
}

}  // namespace tengen
