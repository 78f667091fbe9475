#include "frontends/cli/common.h"

#include <cstdlib>
#include <iostream>
#include <set>

#include "arena/players/ineffective_options.h"
#include "game/notation.h"
#include "game/plugin/plugin.h"
#include "model/torch/backend.h"
#include "model/user_net.h"
#include "support/text.h"
#include "trainer/config/settings.h"
#include "trainer/storage/run_directory.h"

namespace tengen {

void print_json(const Json& json) { std::cout << json_line(json); }

void notify(const std::string& news) { std::cerr << "tengen: " + printable(news) + '\n'; }

Rules choose_rules(const CommonOptions& options, std::span<const PlayerSpec> players) {
  if (options.game) return parse_rules(*options.game);
  std::optional<Rules> chosen;
  for (const PlayerSpec& player : players) {
    const std::optional<Rules> implied = player.game();
    if (chosen && implied && chosen != implied) {
      throw InputError("the players are for different games, {} and {}; choose with --game",
                       to_string(*chosen), to_string(*implied));
    }
    if (implied) chosen = implied;
  }
  const bool is_renju =
      options.opening_rule && is_for_renju(parse_opening_rule(*options.opening_rule));
  return chosen.value_or(is_renju ? parse_rules("renju") : Rules());
}

std::optional<OpeningRule> chosen_opening_rule(const CommonOptions& options, const Rules& rules) {
  if (!options.opening_rule) return std::nullopt;
  return at_place("--opening-rule",
                  [&] { return Opening(parse_opening_rule(*options.opening_rule), rules).rule(); });
}

std::optional<OpeningChoice> chosen_openings(const CommonOptions& options, const Rules& rules) {
  if (!options.openings) return std::nullopt;
  return OpeningChoice(*options.openings, rules, notify);
}

void warn_of_ineffective_options(const CommonOptions& options, std::span<const PlayerSpec> players,
                                 const Rules& rules) {
  for (const PlayerSpec& player : players) {
    for (const auto& [key, value] : player.options) {
      const std::optional<std::string> reason = why_no_effect(player, key, rules);
      // Under an opening rule, a net plays the opening for such a player, and obeys its limits.
      if (reason && !(options.opening_rule && !player.searches()))
        notify(
            fmt::format("player {}: {} has no effect here: {}", quote(player.text), key, *reason));
    }
  }
  const auto obeys_ms = [&](const PlayerSpec& player) {
    return takes_default_time(player) &&
           (options.opening_rule || !why_no_effect(player, "ms", rules));
  };
  if (options.milliseconds && std::ranges::none_of(players, obeys_ms))
    notify("--ms has no effect here: every player has a limit of its own, or ignores time limits");
}

Device chosen_device(const CommonOptions& options, int local_rank) {
  // Python has moved the user's module there, and our own nets stay on the CPU.
  if (const auto model = loaded_model(); model && model->with_weights) return {};
  return at_place("--device", [&] { return open_device(options.device, local_rank); });
}

PlayerContext player_context(const CommonOptions& options, double default_milliseconds) {
  return {[threads = options.threads, device = chosen_device(options)](const Net& net,
                                                                       Precision precision) {
            return precision == Precision::Float ? cpu_evaluators(net, threads, precision)
                                                 : player_evaluators(net, threads, device);
          },
          options.milliseconds.value_or(default_milliseconds)};
}

PlayerContext sole_player_context(const CommonOptions& options, double default_milliseconds) {
  PlayerContext sole = player_context(options, default_milliseconds);
  sole.default_threads = options.threads;
  return sole;
}

ConfigText chosen_config(const ConfigOptions& options, const std::optional<Net>& net) {
  if (options.config) return find_config(*options.config);
  if (options.host.learner) return find_config(kModelPreset);
  const Rules rules = options.game ? parse_rules(*options.game) : net ? net->rules : Rules();
  return find_config(std::string(game_of(rules).preset));
}

void apply_flags(Config& config, const ConfigOptions& options) {
  for (const std::string& assignment : options.assignments) apply_assignment(config, assignment);
  if (options.game) config.game = parse_rules(*options.game);
  config.seed = options.seed.value_or(config.seed);
  config.generations = options.generations.value_or(config.generations);
}

void warn_of_ineffective_settings(const ConfigOptions& options, const ConfigText& text,
                                  std::span<const Config> configs, const SettingsUse& use) {
  const Notify tell = options.host.notify ? options.host.notify : notify;
  std::set<std::string> named;
  // A run's own config.yaml names every setting.
  if (!text.is_preset && !is_run_config(text)) named = keys_in(text);
  for (const std::string& assignment : options.assignments)
    named.insert(setting_named(trim(assignment.substr(0, assignment.find('=')))).key);
  for (const std::string& key : named) {
    if (const auto reason = why_no_effect_in_any(configs, key, use))
      tell(fmt::format("{} has no effect here: {}", key, *reason));
  }
}

std::string code_flags(const CommonOptions& options) {
  std::string flags;
  if (options.game && (options.model || is_plugin(*options.game)))
    flags += " --game " + shell_word(*options.game);
  if (options.model) flags += " --model " + shell_word(*options.model);
  return flags;
}

std::string program_name() {
  const char* const script = std::getenv("TENGEN_COMMAND");  // NOLINT(concurrency-mt-unsafe)
  return shell_word(script != nullptr ? script : "tengen");
}

}  // namespace tengen
