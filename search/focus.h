// Which moves a search is about. Its value and its proof are then those of the best such move.
#pragma once

#include "game/position.h"

namespace tengen {

inline constexpr int kMostLines = 32;

struct Focus {
  // No stone of the turn goes on these.
  PointSet excluded{};
  // If there are any, the first stone goes on one of these.
  PointSet only{};
  // So many of the best moves get the same share of the search (MultiPV). Unless `only` names them,
  // no two are mirror images.
  int lines = 1;

  bool operator==(const Focus&) const = default;
  // Those of the legal moves that it allows for the first stone.
  PointSet first_stones(const Position& position) const {
    const PointSet allowed = position.legal_moves() - excluded;
    return only.empty() ? allowed : allowed & only;
  }
};

}  // namespace tengen
