// Carries out a comparison in its folder: trains every run to the same budget, and then rates their
// last nets in one pool. Both steps resume from whatever an earlier call has finished.
#pragma once

#include <stop_token>

#include "arena/openings/opening_choice.h"
#include "arena/players/roster.h"
#include "support/platform/durable_files.h"
#include "trainer/compare/comparison.h"
#include "trainer/compare/outcome_text.h"
#include "trainer/hardware/hardware.h"
#include "trainer/storage/recovery.h"

namespace tengen {

class Experiment {
 public:
  // Each run gets its config's generations or, if they are given, `seconds`. Nothing is written
  // unless the lineup suits the hardware and what the folder holds.
  Experiment(std::filesystem::path folder, ComparisonPlan lineup, std::optional<double> seconds,
             std::optional<Net> first_net, Hardware hardware, const Notify& notify);

  void train(const std::stop_token& stop);
  // Plays until the pool has `games`. Without `milliseconds`, a net has its run's
  // `rating.simulations`. Without `chosen` the openings are balanced, unless the pool has begun on
  // random ones.
  void play(int games, std::optional<double> milliseconds,
            const std::optional<OpeningChoice>& chosen, const PlayerContext& context,
            const std::stop_token& stop);
  std::vector<OutcomeRow> outcome() const;

 private:
  struct Run {
    std::string name;
    Config config;
    // The metrics of the run's last generation.
    Metrics metrics{};
  };

  RunDirectory directory_of(const Run& run) const { return RunDirectory(folder_ / run.name); }
  void load_run(Run& run) const;
  // The share runs from 0 to exactly 1.
  double share_done(const Run& run) const;
  int runs_at_once() const;
  void save() const;
  // Drops the stored results that are not these players' on the pool's openings, and returns the
  // openings.
  OpeningChoice resume_pool(const std::vector<std::string>& players,
                            const std::optional<OpeningChoice>& chosen, const Notify& notify);

  std::filesystem::path folder_;
  std::optional<double> seconds_;
  std::optional<Net> first_net_;
  Hardware hardware_;
  // The runs are ordered by variant, and then by seed.
  std::vector<Run> runs_;
  int seeds_;
  Comparison comparison_;
  Descriptor lock_;
};

}  // namespace tengen
