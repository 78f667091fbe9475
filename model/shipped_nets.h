// The trained nets that come with Tengen, from nets/.
#pragma once

#include <optional>

#include "model/net.h"
#include "support/embedded_file.h"

namespace tengen {

// The net for this game, whatever the board's size. If there is none, that is an InputError.
Net shipped_net(const Rules& rules);
bool has_shipped_net(const Rules& rules);

// The one of `nets` that is named after this game.
std::optional<EmbeddedFile> net_file_for(const Rules& rules, std::span<const EmbeddedFile> nets);

}  // namespace tengen
