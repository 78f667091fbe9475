#include "trainer/startup/net_start.h"

#include "model/growth.h"
#include "support/error.h"
#include "support/random.h"
#include "trainer/storage/recovery.h"

namespace tengen {
namespace {

// For a net that does not say: about what the first release's strongest had. Too many only slow a
// young net down, where too few would spoil an old one.
constexpr std::int64_t kAssumedSamples = 10'000'000;
// A net has more to unlearn in another game.
constexpr int kOtherGameDivisor = 10;

}  // namespace

RunState first_state(const Config& config, const std::optional<Net>& first_net) {
  const std::uint64_t seed = derive_seed(config.seed, Stream::Weights);
  if (!first_net) return {config, Optimizer(random_net(config.game, config.net, seed))};

  Net net = *first_net;
  at_place("--init", [&] { check_suits(net.shape, config.game); });
  net.samples = net.samples.value_or(kAssumedSamples) /
                (net.rules.same_game(config.game) ? 1 : kOtherGameDivisor);
  net.rules = config.game;
  const NetShape due = shape_after(config.net, config.growth, *net.samples);
  if (can_grow(net.shape, due)) return {config, Optimizer(grown(net, due, seed))};
  return {.config = config,
          .optimizer = Optimizer(random_net(config.game, config.net, seed)),
          .teacher = std::move(net)};
}

bool began_otherwise(const RunDirectory& directory, const Config& config,
                     const std::optional<Net>& first_net) {
  const std::filesystem::path file = directory.nets()[0];
  if (!std::filesystem::exists(file)) return false;
  const std::vector<float> weights = first_state(config, first_net).player().weights;
  bool differs = false;
  damage_in([&] { differs = load_net(file).weights != weights; });
  return differs;
}

}  // namespace tengen
