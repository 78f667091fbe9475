// Finds settings that are valid, but that other settings leave without any effect.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "trainer/config/config.h"

namespace tengen {

// The facts about a command that decide whether a setting has an effect.
struct SettingsUse {
  // Whether the run may have begun with --init.
  bool has_first_net = false;
  // Whether such a net's positions go in batches though `selfplay.servers` is 0, as on a GPU.
  std::function<bool(const NetShape&)> has_batches = [](const NetShape&) { return false; };
  // Whether the nets meet in a pool at `rating.simulations`.
  bool has_pool = false;
  // Whether the run trains a user's model.
  bool has_model = false;
};

// Returns why the setting has no effect, or nothing if it has one.
std::optional<std::string> why_no_effect(const Config& config, std::string_view key,
                                         const SettingsUse& use);
// Whether the setting decides only what a run stores and how it is rated, and nothing that it
// learns.
bool is_bookkeeping(std::string_view key);
// Returns nothing if the setting has an effect in any of the configs.
std::optional<std::string> why_no_effect_in_any(std::span<const Config> configs,
                                                std::string_view key, const SettingsUse& use);

}  // namespace tengen
