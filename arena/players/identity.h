// What makes a player the same one as before, so that stored games count only for those who played
// them. A name or a path does not: the weights or the program behind it may have changed.
#pragma once

#include "arena/players/roster.h"

namespace tengen {

// Of its weights, and all else that its file holds.
std::string checksum_of(const Net& net);

// A line of text with the player's kind, the checksums of its files, its limits and its options.
std::string identity_of(const PlayerSpec& spec, const Rules& rules, const PlayerContext& context);

}  // namespace tengen
