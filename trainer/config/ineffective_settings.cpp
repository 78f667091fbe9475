#include "trainer/config/ineffective_settings.h"

#include <algorithm>

#include "support/text.h"

namespace tengen {

std::optional<std::string> why_no_effect(const Config& config, std::string_view key,
                                         const SettingsUse& use) {
  if (use.has_model &&
      (key.starts_with("net.") || key == "replay.optimism" || key == "replay.refill_generations"))
    return "it is for Tengen's own nets, and the run trains a model";
  for (const ShapeSize& size : kShapeSizes) {
    if (key == fmt::format("net.{}", size.name) && (size.kinds & kinds(config.net.kind)) == 0)
      return fmt::format("net.kind is {}, which has no such size", name_of(config.net.kind));
  }
  const SelfPlaySettings& selfplay = config.selfplay;
  const bool is_gumbel = selfplay.search.root == RootPolicy::Gumbel;
  const RatingSettings& rating = config.rating;
  struct Rule {
    std::string_view keys;
    bool holds;
    std::string_view reason;
  };
  for (const Rule& rule : {
           Rule{"search.noise_share search.noise_concentration search.sampled_moves", is_gumbel,
                "it needs search.root=puct"},
           Rule{"search.gumbel_candidates", !is_gumbel, "it needs search.root=gumbel"},
           Rule{"search.noise_concentration", selfplay.search.noise_share == 0,
                "search.noise_share is 0"},
           Rule{"search.proof_nodes", !config.game.is_free(),
                "it needs a game of rows and threats"},
           Rule{"replay.settled_weight search.proof_nodes", !selfplay.search.tactics,
                "search.tactics is false"},
           Rule{"replay.refill_generations", !use.has_first_net, "it needs --init"},
           Rule{"selfplay.batch", selfplay.servers == 0 && !use.has_batches(config.net),
                "selfplay.servers is 0"},
           Rule{"openings.candidates openings.fewest_stones openings.most_stones",
                selfplay.openings.empty_share == 1, "openings.empty_share is 1"},
           Rule{"rating.every rating.level rating.time_share", rating.games == 0,
                "rating.games is 0"},
           Rule{"rating.simulations", rating.games == 0 && !use.has_pool, "rating.games is 0"},
           Rule{"rating.time_share", rating.every > 0, "rating.every is set"},
       }) {
    if (rule.holds && std::ranges::count(split(rule.keys, " "), key) > 0)
      return std::string(rule.reason);
  }
  return std::nullopt;
}

bool is_bookkeeping(std::string_view key) {
  return key.starts_with("keep_") || key.starts_with("rating.") || key == "tensorboard";
}

std::optional<std::string> why_no_effect_in_any(std::span<const Config> configs,
                                                std::string_view key, const SettingsUse& use) {
  const auto is_idle = [&](const Config& config) {
    return why_no_effect(config, key, use).has_value();
  };
  return std::ranges::all_of(configs, is_idle) ? why_no_effect(configs.front(), key, use)
                                               : std::nullopt;
}

}  // namespace tengen
