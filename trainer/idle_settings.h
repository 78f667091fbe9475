// Settings that are valid, but that the others leave without any effect.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "trainer/config.h"

namespace tengen {

// What the command adds to a config.
struct SettingsUse {
  // Whether the run may have begun with --init.
  bool has_first_net = false;
  // Whether positions may go in batches though `selfplay.servers` is 0, as on a GPU.
  bool has_batches = false;
  // Whether the nets meet in a pool at `rating.simulations`.
  bool has_pool = false;
};

// Why the setting has no effect, or nothing if it has one.
std::optional<std::string> why_idle(const Config& config, std::string_view key,
                                    const SettingsUse& use);
// Nothing if it has an effect in any of them.
std::optional<std::string> why_idle_in_all(std::span<const Config> configs, std::string_view key,
                                           const SettingsUse& use);

}  // namespace tengen
