// Finds the moves that are equivalent in a symmetrical position.
#pragma once

#include "game/position.h"

namespace tengen {

// The result includes `move` itself.
PointSet mirror_images(const Position& position, Point move);

// Keeps the first move of each set of mirror images.
PointSet without_mirror_images(const Position& position, PointSet moves);

}  // namespace tengen
