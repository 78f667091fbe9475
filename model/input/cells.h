// What a `cells` net reads of a position. Every point of the board is a site, and is empty, the
// side to move's, the opponent's or, for a neighbour, off the board. A site's features are the sum
// of ten rows of a table, one for each of
//
//   - its four lines: the site and two points to either side
//   - its four corners: the 2x2 squares that hold it
//   - its place: the site, the side to move, and the distances to the edges, up to four
//   - its flags: the site, and its bits in the planes of illegal points and the game's own planes
//
// A game whose sides have directions has separate lines, corners and neighbour classes for White.
#pragma once

#include "model/plan/plan.h"

namespace tengen {

struct CellSite {
  std::array<std::uint16_t, kRowsOfACell> rows;
  // Anticlockwise from the right: each neighbour's site, and the row of its weights. That follows
  // from the direction and from what the two hold. Off the board, the neighbour is the site itself.
  std::array<std::uint16_t, kNeighboursOfACell> neighbours;
  std::array<std::uint16_t, kNeighboursOfACell> classes;
};

inline constexpr std::array<Displacement, kNeighboursOfACell> kCompass = {
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

// The number of a point's place, below CellTable::kPlaces.
int place_of(Point point, const Rules& rules);

class CellReader {
 public:
  explicit CellReader(const Rules& rules);

  // The sites are in the order of Rules::cell. They last until the next call.
  std::span<const CellSite> read(const Observation& observation);

 private:
  // The grid has a margin of two all round.
  static constexpr int kStride = Point::kRowSlots;
  static constexpr int kOrigin = 2 * kStride + 2;

  CellTable table_;
  PointSet board_;
  std::vector<CellSite> sites_;
  std::vector<std::uint16_t> places_;
  std::array<std::uint8_t, Point::kSlots + 2 * kOrigin> contents_;
  std::array<std::uint16_t, Point::kSlots> flags_{};
};

}  // namespace tengen
