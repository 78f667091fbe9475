// Identifies a player by checksums, so that stored games count only for the players who played
// them. A name or a path would not do, since the weights or the program behind it may have changed.
#pragma once

#include "arena/players/roster.h"

namespace tengen {

// The checksum covers the weights and everything else in the net's file.
std::string checksum_of(const Net& net);

// A line of text with the player's kind, the checksums of its files, its limits and its options.
std::string identity_of(const PlayerSpec& spec, const Rules& rules, const PlayerContext& context);

}  // namespace tengen
