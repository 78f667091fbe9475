// Speeds, each measured for about `seconds` with all `threads` at work, and summed over them.
#pragma once

#include "arena/tournament.h"
#include "selfplay/workers.h"
#include "trainer/config.h"

namespace tengen {

struct Benchmark {
  Config config;
  // Has the config's game and shape.
  Net net;
  int threads;
  double seconds;

  // On positions from games, in batches of `selfplay.batch`.
  double evaluations_per_second() const;
  struct SelfPlaySpeed {
    double simulations;
    // Not every simulation needs the net.
    double evaluations;
  };
  SelfPlaySpeed selfplay_per_second() const;
  double samples_per_second() const;
  double nodes_per_second(const Entrant& entrant) const;
};

}  // namespace tengen
