// Finds what is intact in a run, after a crash or after damage. Nothing here writes. A file from a
// newer release, or one that cannot be read just now, is never taken for a damaged one.
#pragma once

#include <functional>

#include "support/notify.h"
#include "trainer/storage/run_directory.h"

namespace tengen {

// Returns the settings of config.yaml or, if that is missing or cut short, of the newest intact
// state. Returns nothing if no run has begun.
std::optional<Config> stored_config(const RunDirectory& directory, const Notify& notify);

// Returns the newest intact state whose own games are intact too, or failing that any intact one.
// Returns nothing if generation 0 was never committed. If no state is intact, that is an
// InputError.
std::optional<RunState> last_intact_state(const RunDirectory& directory, const Notify& notify);

// Returns a generation's games, or none if their file is damaged.
std::vector<GameRecord> intact_games(const RunDirectory& directory, int generation,
                                     const Notify& notify);

// Returns the stored ratings' games in order, without any file that is damaged.
std::vector<RatingGames> intact_ratings(const RunDirectory& directory, const Notify& notify);
// Merges those ratings that have the last one's simulations.
std::vector<Pairing> rating_results(const RunDirectory& directory, const Notify& notify);

// Returns the lines of metrics.jsonl that come before `generation`, without any that are damaged.
std::string intact_metrics(const RunDirectory& directory, int generation, const Notify& notify);

// Returns what is wrong with the file that `load` reads, if anything.
std::optional<std::string> damage_in(const std::function<void()>& load);

}  // namespace tengen
