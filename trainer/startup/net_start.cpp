#include "trainer/startup/net_start.h"

#include "model/growth.h"
#include "support/error.h"
#include "trainer/config/settings.h"
#include "trainer/learning/net_learner.h"

namespace tengen {
namespace {

// A net that does not record its samples counts as having had about as many as the first release's
// strongest. Too many only slow a young net down, whereas too few would spoil a mature one.
constexpr std::int64_t kAssumedSamples = 10'000'000;
// A net has more to unlearn in another game.
constexpr int kOtherGameDivisor = 10;

struct FirstNets {
  Net student;
  std::optional<Net> teacher{};
};

FirstNets first_nets(const Config& config, const std::optional<Net>& first_net) {
  const std::uint64_t seed = derive_seed(config.seed, Stream::Weights);
  if (!first_net) return {random_net(config.game, config.net, seed)};

  Net net = *first_net;
  at_place("--init", [&] { check_suits(net.shape, config.game); });
  net.samples = net.samples.value_or(kAssumedSamples) /
                (net.rules.same_game(config.game) ? 1 : kOtherGameDivisor);
  Plan plan = plan_of(net.shape, config.game);
  if (!std::ranges::equal(plan.layout.tensors, net.plan.layout.tensors, {}, &TensorSpec::shape,
                          &TensorSpec::shape)) {
    throw InputError("--init: this net plays {}, and {} needs one with other inputs or outputs",
                     to_string(net.rules), to_string(config.game));
  }
  net.plan = std::move(plan);
  net.rules = config.game;
  const NetShape due = shape_after(config.net, config.growth, *net.samples);
  if (can_grow(net.shape, due)) return {grown(net, due, seed)};
  return {random_net(config.game, config.net, seed), std::move(net)};
}

}  // namespace

RunStart net_start(const Config& config, const std::optional<Net>& first_net,
                   const Hardware& hardware) {
  check_config(config);
  check_memory(config, hardware);
  FirstNets nets = first_nets(config, first_net);
  RunStart start{net_learner(nets.student, hardware), std::move(nets.teacher)};
  if (!first_net) return start;
  start.started_from_another_net = [=](const RunDirectory& directory) {
    return started_from_another_net(directory, config, first_net);
  };
  if (first_net->shape != nets.student.shape) {
    start.notice = fmt::format(
        fmt::runtime(
            start.teacher
                ? "the --init net, {}, is the teacher: it plays the games and stays the "
                  "run's net until the student, a {} in pupil.safetensors, is level with it"
                : "the --init net grows from {} to {}"),
        to_string(first_net->shape), to_string(nets.student.shape));
  }
  return start;
}

bool started_from_another_net(const RunDirectory& directory, const Config& config,
                              const std::optional<Net>& first_net) {
  const std::filesystem::path file = directory.nets()[0];
  if (!std::filesystem::exists(file)) return false;
  const FirstNets nets = first_nets(config, first_net);
  bool differs = false;
  damage_in(
      [&] { differs = load_net(file).weights != nets.teacher.value_or(nets.student).weights; });
  return differs;
}

}  // namespace tengen
