// The trained nets that come with Tengen, from nets/.
#pragma once

#include "model/net.h"

namespace tengen {

// The net for this game, whatever the board's size. If there is none, that is an InputError.
Net shipped_net(const Rules& rules);
bool has_shipped_net(const Rules& rules);

}  // namespace tengen
