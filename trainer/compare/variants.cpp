#include "trainer/compare/variants.h"

#include <algorithm>
#include <set>

#include "support/text.h"
#include "trainer/config/settings.h"

namespace tengen {
namespace {

struct Axis {
  const Setting* setting;
  std::vector<std::string> values;
};

Axis parse_axis(std::string_view text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos)
    throw InputError("it is not KEY=A,B..., as in learner.rate=0.01,0.04");
  Axis axis{&setting_named(trim(text.substr(0, equals))), {}};
  const std::string& key = axis.setting->key;
  if (key == "game") throw InputError("nets of different games cannot meet in one pool");
  if (key == "seed") throw InputError("use --seeds N, and --seed for the first");
  if (key == "generations") throw InputError("all runs get the same --generations or --minutes");
  std::set<std::string> seen;
  for (const std::string_view value : split(text.substr(equals + 1), ", ")) {
    Config config;
    axis.setting->set(config, value);
    if (!seen.insert(axis.setting->get(config)).second)
      throw InputError("{} is given twice", quote(value));
    axis.values.emplace_back(value);
  }
  if (axis.values.empty()) throw InputError("it has no values");
  return axis;
}

std::vector<Variant> combinations(std::span<const std::string> varied, int seeds) {
  std::vector<Variant> variants(1);
  std::set<const Setting*> seen;
  for (const std::string& text : varied) {
    const Axis axis = at_place("--vary " + quote(text), [&] { return parse_axis(text); });
    if (!seen.insert(axis.setting).second)
      throw InputError("--vary: {} is varied twice; list all its values once", axis.setting->key);
    if (variants.size() * axis.values.size() * seeds > kMostComparedRuns)
      throw InputError("--vary and --seeds ask for over the limit of {} runs", kMostComparedRuns);
    std::vector<Variant> grown;
    for (const Variant& variant : variants) {
      for (const std::string& value : axis.values)
        grown.emplace_back(variant).settings.emplace_back(axis.setting->key, value);
    }
    variants = std::move(grown);
  }
  return variants;
}

// The name is the same however the values were spelt or the keys ordered. It has no `=` or `,`,
// which would make it read as a player's options.
std::string folder_name(const Variant& variant, const Config& config) {
  std::string name;
  for (const Setting& setting : all_settings()) {
    if (std::ranges::count(variant.settings, setting.key, [](auto& pair) { return pair.first; }) >
        0)
      name += fmt::format("{}-{}_", setting.key, setting.get(config));
  }
  return fmt::format("{}seed-{}", name, config.seed);
}

}  // namespace

std::string Variant::label() const {
  std::string text;
  for (const auto& [key, value] : settings)
    text += fmt::format("{}{}={}", text.empty() ? "" : " ", key, value);
  return text;
}

ComparisonPlan plan_comparison(const Config& base, std::span<const std::string> varied, int seeds,
                               const SettingsUse& use, const Notify& notify) {
  ComparisonPlan lineup{combinations(varied, seeds), {}};
  if (lineup.variants.size() * seeds < 2)
    throw InputError("one run is nothing to compare; give --vary more values, or use more --seeds");
  for (Variant& variant : lineup.variants) {
    Config config = base;
    for (const auto& [key, value] : variant.settings) apply_setting(config, key, value);
    at_place(variant.label(), [&] { check_config(config); });
    for (int seed = 0; seed < seeds; ++seed, ++config.seed) {
      variant.runs.push_back(folder_name(variant, config));
      lineup.configs.push_back(config);
    }
  }
  for (const auto& [key, value] : lineup.variants.front().settings) {
    if (const auto reason = why_no_effect_in_any(lineup.configs, key, use))
      throw InputError(
          "--vary: {} has no effect here, so all its values would train the same nets: {}", key,
          *reason);
    if (is_bookkeeping(key))
      notify(fmt::format("{} does not change what a generation learns", key));
    for (const Config& config : lineup.configs) {
      const std::optional<std::string> reason = why_no_effect(config, key, use);
      if (!reason) continue;
      notify(fmt::format("{} has no effect in some variants: {}", key, *reason));
      break;
    }
  }
  return lineup;
}

}  // namespace tengen
