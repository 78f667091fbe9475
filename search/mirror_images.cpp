#include "search/mirror_images.h"

#include "game/symmetry.h"

namespace tengen {
namespace {

// The symmetries that map the position to itself.
std::vector<Symmetry> own_symmetries(const Position& position) {
  std::vector<Symmetry> found;
  for (int index = 0; index < Symmetry::count(position.rules()); ++index) {
    const Symmetry symmetry(position.rules(), index);
    if (symmetry(position).hash() == position.hash()) found.push_back(symmetry);
  }
  return found;
}

}  // namespace

PointSet mirror_images(const Position& position, Point move) {
  PointSet images;
  for (const Symmetry& symmetry : own_symmetries(position)) images.insert(symmetry.of_move(move));
  return images;
}

PointSet without_mirror_images(const Position& position, PointSet moves) {
  const std::vector<Symmetry> symmetries = own_symmetries(position);
  PointSet kept;
  while (!moves.empty()) {
    const Point move = moves.first();
    kept.insert(move);
    for (const Symmetry& symmetry : symmetries) moves.erase(symmetry.of_move(move));
  }
  return kept;
}

}  // namespace tengen
