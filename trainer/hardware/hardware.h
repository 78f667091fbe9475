// The threads, device and ranks of one call of `train`. None of it is stored in the run.
#pragma once

#include "model/net.h"
#include "model/torch/device.h"
#include "trainer/config/config.h"
#include "trainer/hardware/ranks.h"

namespace tengen {

struct Hardware {
  // The threads and the device are this rank's own.
  int threads = 1;
  Device device{};
  std::shared_ptr<Ranks> ranks = std::make_shared<Ranks>();
};

// The number of inference servers that self-play gets by default with such a net.
int servers_for(const NetShape& shape, const Device& device);

// Estimates one rank's peak use of main memory, in bytes.
double memory_needed(const Config& config, const Hardware& hardware);

// Throws an InputError if this machine's ranks, in `runs` runs at once, need more than it has.
void check_memory(const Config& config, const Hardware& hardware, int runs = 1);

}  // namespace tengen
