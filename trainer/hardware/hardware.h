// What one call of `train` has to work with. None of it is stored in the run.
#pragma once

#include "arena/players/roster.h"
#include "model/torch/device.h"
#include "trainer/config/config.h"
#include "trainer/hardware/ranks.h"

namespace tengen {

struct Hardware {
  // Of this rank.
  int threads = 1;
  Device device{};
  std::shared_ptr<Ranks> ranks = std::make_shared<Ranks>();
};

// For the matches that a run plays among its nets.
PlayerContext player_context_on(const Hardware& hardware);

// The config's, with servers if the net plays on a GPU.
SelfPlaySettings selfplay_on(const Device& device, SelfPlaySettings settings,
                             const NetShape& shape);

// For self-play with those settings. Without servers its batches would be too small for a GPU.
EvaluatorFactory selfplay_evaluators(const Net& net, const SelfPlaySettings& settings,
                                     const Hardware& hardware);

// An estimate, in bytes, of the most that one rank takes of the machine's main memory.
double memory_needed(const Config& config, const Hardware& hardware);

// An InputError if this machine's ranks together, in so many `runs` at once, need more than it has.
void check_memory(const Config& config, const Hardware& hardware, int runs = 1);

}  // namespace tengen
