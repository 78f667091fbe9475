#include "trainer/hardware/hardware.h"

#include <algorithm>

#include "model/batch_queue.h"
#include "model/torch/backend.h"
#include "selfplay/workers.h"
#include "support/control_groups.h"
#include "support/error.h"
#include "support/files.h"

namespace tengen {
namespace {

constexpr double kGibibyte = 1024.0 * kMebibyte;
// LibTorch's code and buffers.
constexpr double kProgramBytes = 200.0 * kMebibyte;
// This includes the policy target. A game is taken to last a third of the longest allowed.
constexpr double kBytesPerPosition = 112;
// The optimizer has four copies. The others are the state on its way to disk, and the checkpoint.
constexpr double kCopiesOfWeights = 30;

struct Demand {
  double bytes;
  std::string_view remedy;
};

std::array<Demand, 4> demands(const Config& config, const Hardware& hardware) {
  const NetShape shape = shape_after(config.net, config.growth);
  SelfPlaySettings selfplay = config.selfplay;
  if (selfplay.servers == 0) selfplay.servers = servers_for(shape, hardware.device);
  const double graph = std::clamp(kGraphBytesPerSimulation * selfplay.simulations, kMebibyte,
                                  selfplay.search.max_bytes);
  const double generation =
      selfplay.games * std::min(selfplay.max_stones, config.game.area()) / 3.0;
  const double window = std::min<double>(config.replay.most_positions,
                                         config.replay.share * generation * config.generations);
  // A game with mechanics also keeps each position's points and legal moves.
  const double position =
      kBytesPerPosition + (config.game.has_mechanics() ? 3.0 * config.game.area() : 0);
  const double weights = sizeof(float) * static_cast<double>(layout_of(shape, config.game).size);
  const auto sample =
      static_cast<double>(hardware.device.gpu ? 0 : bytes_per_sample(shape, config.game));
  const double batch = 1.0 * config.learner.batch / hardware.ranks->seat().ranks;
  return {{{graph * games_in_flight(selfplay, hardware.threads),
            "search.simulations, selfplay.batch or --threads"},
           {position * (window + 3 * generation), "replay.most_positions or selfplay.games"},
           {weights * (kCopiesOfWeights + 4 * std::min(batch / 16, 1.0 * hardware.threads)),
            "net.channels, net.blocks or --threads"},
           {sample * batch, "learner.batch, net.channels or net.blocks"}}};
}

}  // namespace

int servers_for(const NetShape& shape, const Device& device) {
  return plays_on_gpu(shape, device) ? kGpuServers : 0;
}

double memory_needed(const Config& config, const Hardware& hardware) {
  double bytes = kProgramBytes;
  for (const Demand& demand : demands(config, hardware)) bytes += demand.bytes;
  return bytes;
}

void check_memory(const Config& config, const Hardware& hardware, int runs) {
  const double needed = memory_needed(config, hardware) * hardware.ranks->seat().local_ranks * runs;
  const auto present = static_cast<double>(usable_memory());
  if (needed <= present) return;
  throw InputError(
      "these settings need about {:.1f} GiB of memory, and this machine or job has {:.1f} GiB; "
      "lower {}",
      needed / kGibibyte, present / kGibibyte,
      std::ranges::max(demands(config, hardware), {}, &Demand::bytes).remedy);
}

}  // namespace tengen
