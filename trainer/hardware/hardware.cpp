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
// With its share of the policy, in a game of about a third of the longest allowed.
constexpr double kBytesPerPosition = 100;
// The optimizer's four, the state on its way to disk, and the net as it is prepared to play.
constexpr double kCopiesOfWeights = 24;

struct Demand {
  double bytes;
  std::string_view remedy;
};

std::array<Demand, 4> demands(const Config& config, const Hardware& hardware) {
  const NetShape shape = shape_after(config.net, config.growth);
  const SelfPlaySettings selfplay = selfplay_on(hardware.device, config.selfplay, shape);
  const double graph = std::clamp(kGraphBytesPerSimulation * selfplay.simulations, kMebibyte,
                                  selfplay.search.max_bytes);
  const double generation =
      selfplay.games * std::min(selfplay.max_stones, config.game.area()) / 3.0;
  const double window = std::min<double>(config.replay.most_positions,
                                         config.replay.share * generation * config.generations);
  const double weights = sizeof(float) * static_cast<double>(layout_of(shape).size);
  const auto sample =
      static_cast<double>(hardware.device.gpu ? 0 : bytes_per_sample(shape, config.game));
  const double batch = 1.0 * config.learner.batch / hardware.ranks->seat().ranks;
  return {
      {{graph * games_in_flight(selfplay, hardware.threads),
        "search.simulations, selfplay.batch or --threads"},
       {kBytesPerPosition * (window + 3 * generation), "replay.most_positions or selfplay.games"},
       {weights * (kCopiesOfWeights + 4 * std::min(batch / 16, 1.0 * hardware.threads)),
        "net.channels, net.blocks or --threads"},
       {sample * batch, "learner.batch, net.channels or net.blocks"}}};
}

}  // namespace

PlayerContext player_context_on(const Hardware& hardware) {
  return {
      [=](const Net& net) { return player_evaluators(net, hardware.threads, hardware.device); }};
}

SelfPlaySettings selfplay_on(const Device& device, SelfPlaySettings settings,
                             const NetShape& shape) {
  if (settings.servers == 0 && plays_on_gpu(shape, device)) settings.servers = kGpuServers;
  return settings;
}

EvaluatorFactory selfplay_evaluators(const Net& net, const SelfPlaySettings& settings,
                                     const Hardware& hardware) {
  const bool has_servers = selfplay_on(hardware.device, settings, net.shape).servers > 0;
  return fastest_evaluators(net, hardware.threads, has_servers ? hardware.device : Device());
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
