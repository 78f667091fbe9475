// Moves that are the same in a position that is symmetrical.
#pragma once

#include "game/position.h"

namespace tengen {

// With `move` itself.
PointSet mirror_images(const Position& position, Point move);

// The first of each set of mirror images among `moves`.
PointSet without_mirror_images(const Position& position, PointSet moves);

}  // namespace tengen
