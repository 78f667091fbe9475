// Finds what is whole in a run, after a crash or after damage. Nothing here writes. A file from a
// newer release, or one that cannot be read just now, is never taken for a damaged one.
#pragma once

#include <functional>

#include "support/notify.h"
#include "trainer/storage/run_directory.h"

namespace tengen {

// The settings of config.yaml or, if that is missing or cut short, of the newest whole state.
// Nothing if no run has begun.
std::optional<Config> stored_config(const RunDirectory& directory, const Notify& notify);

// The newest whole state whose own games are whole too, or failing that any. Nothing if generation
// 0 was never committed. If no state is whole, that is an InputError.
std::optional<RunState> last_whole_state(const RunDirectory& directory, const Notify& notify);

// A generation's games, or none if their file is damaged.
std::vector<GameRecord> whole_games(const RunDirectory& directory, int generation,
                                    const Notify& notify);

// The stored ratings' games in order, without any file that is damaged.
std::vector<RatingGames> whole_ratings(const RunDirectory& directory, const Notify& notify);
// The results of those of them that have the last one's simulations.
std::vector<Pairing> rating_results(const RunDirectory& directory, const Notify& notify);

// The lines of metrics.jsonl that come before `generation`, without any that are damaged.
std::string whole_metrics(const RunDirectory& directory, int generation, const Notify& notify);

// What is wrong with the file that `load` reads, if anything.
std::optional<std::string> damage_in(const std::function<void()>& load);

}  // namespace tengen
