#include "trainer/storage/run_writer.h"

#include <algorithm>

#include "support/error.h"
#include "support/file_lines.h"
#include "trainer/storage/tensorboard.h"

namespace tengen {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxEventsBytes = 2048 * kMebibyte;

// Explains a failed write, such as to a full disk.
void explain_failure(const std::function<void()>& write) {
  try {
    write();
  } catch (const std::system_error& error) {
    throw std::runtime_error(
        fmt::format("{}. The run is intact up to its last saved generation, and the same command "
                    "resumes from there once this is fixed",
                    error.what()));
  }
}

// Deletes the files that `keep_every` does not keep, and advances `done` to `last`.
void prune_up_to(const GenerationFiles& files, int& done, int last, int keep_every) {
  while (done < last) {
    if (++done % keep_every != 0) fs::remove(files[done]);
  }
}

void drop_after(const GenerationFiles& files, int generation) {
  fs::remove(scratch_path(files[generation + 1]));
  for (const int other : files.generations()) {
    if (other > generation) fs::remove(files[other]);
  }
}

// A run without ratings has no folder for them.
void write_with_folder(const fs::path& file, std::string_view bytes) {
  fs::create_directory(file.parent_path());
  write_file_atomically(file, bytes);
}

}  // namespace

RunWriter::RunWriter(RunDirectory directory) : directory_(std::move(directory)) {
  directory_.holds_run();
  lock_ = claim_folder(directory_.lock_file(), "train");
}

// An empty file fits even on a full disk.
void RunWriter::mark_init_pending() {
  explain_failure([&] { replace_tail(directory_.pending_init_file(), 0, ""); });
}

void RunWriter::resume_from(const RunState& state, std::string_view checkpoint, const Config& next,
                            const Notify& notify) {
  const int generation = state.metrics.generation;
  const std::string metrics = intact_metrics(directory_, generation, notify);
  metrics_bytes_ = metrics.size();
  window_start_ = state.window_start;

  explain_failure([&] {
    write_file_atomically(directory_.config_file(), run_config_text(next));
    for (const GenerationFiles& files :
         {directory_.states(), directory_.nets(), directory_.games()}) {
      fs::create_directory(files.folder());
      drop_after(files, generation);
    }
    drop_after(directory_.ratings(), generation);
    drop_after(directory_.early_nets(), generation);
    if (generation == 0) write_file_atomically(directory_.states()[0], encode_state(state));
    fs::remove(directory_.pending_init_file());
    if (!directory_.read_metrics().starts_with(metrics))
      write_file_atomically(directory_.metrics_file(), metrics);
    publish(state, checkpoint);
    if (next.tensorboard) update_events();
  });
  // The next commit prunes the whole run by its own `keep_every`.
  nets_pruned_ = 0;
}

void RunWriter::commit(const RunState& state, std::string_view checkpoint,
                       std::span<const GameRecord> games,
                       const std::optional<RatingGames>& rating) {
  const int generation = state.metrics.generation;
  explain_failure([&] {
    write_file_atomically(directory_.games()[generation], encode_games(state.config.game, games));
    if (rating) write_with_folder(directory_.ratings()[generation], encode_rating_games(*rating));
    write_file_atomically(directory_.states()[generation], encode_state(state));
    publish(state, checkpoint);
    const Config& config = state.config;
    if (config.tensorboard) {
      const std::string event = to_event(state.metrics);
      replace_tail(directory_.events_file(), events_bytes_, event);
      events_bytes_ += event.size();
    }
    prune_up_to(directory_.games(), games_pruned_,
                std::min(generation - config.keep_games, window_start_ - 1), config.keep_every);
  });
  window_start_ = state.window_start;
}

// The events follow from the metrics, so they can be turned on at any time.
void RunWriter::update_events() {
  std::string steps;
  visit_lines(directory_.metrics_file(), [&](std::string_view line) {
    if (const std::optional<Metrics> metrics = try_parse_metrics(line)) steps += to_event(*metrics);
    return true;
  });
  const fs::path file = directory_.events_file();
  const EventsUpdate update =
      events_update(fs::exists(file) ? read_file(file, kMaxEventsBytes) : "", steps);
  replace_tail(file, update.kept_bytes, update.added);
  events_bytes_ = update.kept_bytes + update.added.size();
}

void RunWriter::publish(const RunState& state, std::string_view checkpoint) {
  const int generation = state.metrics.generation;
  // A teacher's net is the run's net until it retires.
  std::optional<Net> teacher = state.teacher.net;
  if (teacher) teacher->generation = generation;
  const std::string net = teacher ? encode_net(*teacher) : std::string(checkpoint);
  write_file_atomically(directory_.nets()[generation], net);
  write_file_atomically(directory_.latest_net(), net);
  if (teacher) {
    write_file_atomically(directory_.student_net(), checkpoint);
  } else {
    fs::remove(directory_.student_net());
  }
  if (is_early_net(generation, state.config))
    write_with_folder(directory_.early_nets()[generation], net);
  const std::string line = generation > 0 ? to_json(state.metrics) + '\n' : "";
  replace_tail(directory_.metrics_file(), metrics_bytes_, line);
  metrics_bytes_ += line.size();

  for (const int other : directory_.states().generations()) {
    if (other < generation - 1) fs::remove(directory_.states()[other]);
  }
  const int keep_every = state.config.keep_every;
  prune_up_to(directory_.nets(), nets_pruned_, generation - keep_every, keep_every);
}

}  // namespace tengen
