#include <algorithm>

#include "bindings/cpp/calls.h"
#include "bindings/cpp/internals.h"
#include "model/user_net.h"
#include "selfplay/examples.h"
#include "selfplay/targets.h"
#include "selfplay/workers.h"
#include "support/control_groups.h"
#include "support/error.h"
#include "support/parallel.h"
#include "trainer/config/config.h"

namespace tengen {

v1::Examples play_examples(const PlayerSpec& spec, const std::optional<Rules>& game,
                           const v1::ExampleSettings& settings, const std::stop_token& stop,
                           int batch) {
  constexpr int kMost = 100'000;
  if (settings.games < 1 || settings.games > kMost || settings.simulations < 2 ||
      settings.simulations > kMost || settings.threads < 1 || settings.threads > kMaxThreads) {
    throw InputError("self-play needs 1 to {0} games, 2 to {0} simulations and 1 to {1} threads",
                     kMost, kMaxThreads);
  }
  const Rules rules = game.value_or(spec.game().value_or(Rules()));
  const Net net = net_named(spec, rules);
  SelfPlaySettings playing{
      .games = settings.games, .simulations = settings.simulations, .openings = {}};
  playing.search.tactics = net.tactics;
  if (net.user) {
    playing.batch = batch;
    suit_user_net(playing);
  }
  // The rule that ends such a game may say who has won it only at its very end.
  if (rules.has_mechanics()) playing.max_stones = kMostMoves;
  const SelfPlayResult played = play_games(
      rules, playing, net.user ? user_evaluators(*net.user) : cpu_evaluators(net, settings.threads),
      settings.seed, settings.threads, stop);

  v1::Examples examples{rules.width, rules.height};
  const auto append = [](auto& all, const auto& more) {
    all.insert(all.end(), more.begin(), more.end());
  };
  for (std::int32_t number = 0; const GameRecord& record : played.games) {
    append(examples.planes, example_planes(rules, record));
    append(examples.policy, example_policies(rules, record));
    append(examples.value, value_targets(rules, record, ReplaySettings().result_weight));
    append(examples.result, value_targets(rules, record, 1));
    append(examples.game, std::vector(record.searches.size(), number++));
  }
  return examples;
}

namespace v1 {

int usable_cores() { return tengen::usable_cores(); }

Examples self_play(const ExampleSettings& settings, const Stop& stop) {
  std::optional<Rules> game;
  if (!settings.game.empty()) game = parse_rules(settings.game);
  return play_examples(parse_player(settings.net), game, settings, Internals::of(stop));
}

}  // namespace v1
}  // namespace tengen
