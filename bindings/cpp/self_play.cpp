#include <algorithm>

#include "arena/players/roster.h"
#include "bindings/cpp/internals.h"
#include "selfplay/examples.h"
#include "selfplay/targets.h"
#include "selfplay/workers.h"
#include "support/control_groups.h"
#include "support/error.h"
#include "support/parallel.h"
#include "trainer/config/config.h"

namespace tengen::v1 {

int usable_cores() { return tengen::usable_cores(); }

Examples self_play(const ExampleSettings& settings, const Stop& stop) {
  constexpr int kMost = 100'000;
  if (settings.games < 1 || settings.games > kMost || settings.simulations < 2 ||
      settings.simulations > kMost || settings.threads < 1 || settings.threads > kMaxThreads) {
    throw InputError("self-play needs 1 to {0} games, 2 to {0} simulations and 1 to {1} threads",
                     kMost, kMaxThreads);
  }
  const PlayerSpec spec = parse_player(settings.net);
  const Rules rules =
      settings.game.empty() ? spec.game().value_or(Rules()) : parse_rules(settings.game);
  const Net net = net_named(spec, rules);
  SelfPlaySettings playing{
      .games = settings.games, .simulations = settings.simulations, .openings = {}};
  playing.search.tactics = net.tactics;
  const SelfPlayResult played = play_games(rules, playing, cpu_evaluators(net, settings.threads),
                                           settings.seed, settings.threads, Internals::of(stop));

  Examples examples{rules.width, rules.height};
  const auto append = [](auto& all, const auto& more) {
    all.insert(all.end(), more.begin(), more.end());
  };
  for (std::int32_t number = 0; const GameRecord& game : played.games) {
    append(examples.planes, example_planes(rules, game));
    append(examples.policy, example_policies(rules, game));
    append(examples.value, value_targets(rules, game, ReplaySettings().result_weight));
    append(examples.result, value_targets(rules, game, 1));
    append(examples.game, std::vector(game.searches.size(), number++));
  }
  return examples;
}

}  // namespace tengen::v1
