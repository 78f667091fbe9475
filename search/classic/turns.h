// Move generation and static move ordering for the classic engines.
#pragma once

#include <vector>

#include "search/classic/shape_board.h"
#include "search/tactics/assess.h"

namespace tengen {

// One stone, or an unordered pair with the lower point first.
struct Turn {
  Point first;
  Point second;

  std::vector<Point> points() const {
    return second ? std::vector{first, second} : std::vector{first};
  }
  bool operator==(const Turn&) const = default;
};

struct RankedTurn {
  Turn turn;
  int rank = 0;
};

// The assessment's moves within two points of a stone; all of them if none is, or with mechanics.
PointSet moves_near_stones(const Position& position, const Assessment& assessment);

// Fills `turns`, unsorted. In a two-stone turn each stone is one of the `breadth` most urgent, but
// a block that a threat calls for is never left out. `board` is changed on the way and restored.
void list_turns(ShapeBoard& board, const Assessment& assessment, int breadth,
                std::vector<RankedTurn>& turns);

// The turn that takes the most urgent point, stone by stone; wins and forced blocks come first.
Turn most_urgent_turn(ShapeBoard& board);

}  // namespace tengen
