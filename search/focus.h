// Restricts the root moves of a search (UCI's searchmoves), and sets MultiPV. The search's value
// and proof are then those of the best allowed move.
#pragma once

#include "game/position.h"

namespace tengen {

inline constexpr int kMostLines = 32;

struct Focus {
  // No stone of the turn may go on these points.
  PointSet excluded{};
  // Unless this set is empty, the first stone must go on one of its points.
  PointSet only{};
  // MultiPV: this many of the best moves get equal shares of the search. No two of them are mirror
  // images, unless `only` names them.
  int lines = 1;

  bool operator==(const Focus&) const = default;
  // The legal moves that this focus allows for the first stone.
  PointSet first_stones(const Position& position) const {
    const PointSet allowed = position.legal_moves() - excluded;
    return only.empty() ? allowed : allowed & only;
  }
};

}  // namespace tengen
