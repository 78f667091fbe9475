// Measures the speeds that `bench` reports. Each is measured for about `seconds` with all threads
// at work, and summed over them.
#pragma once

#include "arena/players/roster.h"
#include "model/net.h"
#include "selfplay/workers.h"
#include "trainer/config/config.h"
#include "trainer/hardware/hardware.h"

namespace tengen {

struct Benchmark {
  Config config;
  // The net has the config's game and shape.
  Net net;
  Hardware hardware;
  double seconds;

  // The positions come from games, and go in batches of `selfplay.batch`.
  double evaluations_per_second() const;
  // This measures the net's reference definition in LibTorch, on the CPU.
  double plain_evaluations_per_second() const;
  struct SelfPlaySpeed {
    double simulations;
    // Not every simulation needs the net.
    double evaluations;
    // The load is that of the first set of games.
    std::optional<BatchLoad> load;
  };
  SelfPlaySpeed selfplay_per_second() const;
  double samples_per_second() const;
  double nodes_per_second(const Entrant& entrant) const;
};

}  // namespace tengen
