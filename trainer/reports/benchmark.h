// Speeds, each measured for about `seconds` with all threads at work, and summed over them.
#pragma once

#include "arena/tournament.h"
#include "model/net.h"
#include "selfplay/workers.h"
#include "trainer/config/config.h"
#include "trainer/hardware/hardware.h"

namespace tengen {

struct Benchmark {
  Config config;
  // Has the config's game and shape.
  Net net;
  Hardware hardware;
  double seconds;

  // On positions from games, in batches of `selfplay.batch`.
  double evaluations_per_second() const;
  // The same by the net's plain definition in LibTorch, on the CPU.
  double plain_evaluations_per_second() const;
  struct SelfPlaySpeed {
    double simulations;
    // Not every simulation needs the net.
    double evaluations;
    // Of the first set of games.
    std::optional<BatchLoad> load;
  };
  SelfPlaySpeed selfplay_per_second() const;
  double samples_per_second() const;
  double nodes_per_second(const Entrant& entrant) const;
};

}  // namespace tengen
