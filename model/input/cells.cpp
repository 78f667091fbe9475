#include "model/input/cells.h"

#include <algorithm>

namespace tengen {

int place_of(Point point, const Rules& rules) {
  static constexpr int kMiddle = CellTable::kPlaceSide / 2;
  const auto along = [](int at, int size) {
    const int from_end = size - 1 - at;
    return at <= from_end ? std::min(at, kMiddle) : 2 * kMiddle - std::min(from_end, kMiddle);
  };
  return along(point.y(), rules.height) * CellTable::kPlaceSide + along(point.x(), rules.width);
}

CellReader::CellReader(const Rules& rules) : table_(rules), board_(Board(rules).points()) {
  contents_.fill(CellTable::kOffBoard);
  for (const Point point : board_) {
    places_.push_back(static_cast<std::uint16_t>(place_of(point, rules)));
    CellSite& site = sites_.emplace_back();
    std::ranges::transform(kCompass, site.neighbours.begin(), [&](Displacement step) {
      const int x = point.x() + step.x;
      const int y = point.y() + step.y;
      return static_cast<std::uint16_t>(rules.cell(rules.contains(x, y) ? Point(x, y) : point));
    });
  }
}

std::span<const CellSite> CellReader::read(const Observation& observation) {
  constexpr int kContents = CellTable::kContents;
  constexpr int kSights = CellTable::kOffBoard + 1;
  for (const Point point : board_) {
    contents_[kOrigin + point.slot()] = static_cast<std::uint8_t>(
        (observation.own.contains(point) ? 1 : 0) + (observation.opponent.contains(point) ? 2 : 0));
    flags_[point.slot()] = observation.forbidden.contains(point) ? 1 : 0;
  }
  for (int bit = 2; const PointSet& plane : observation.extra) {
    for (const Point point : plane) flags_[point.slot()] |= bit;
    bit *= 2;
  }

  const int side = table_.sides == 2 ? observation.phase : 0;
  const int first_line = side * CellTable::kRowsOfASide;
  const int first_corner = first_line + CellTable::kLineRows;
  const int first_class = side * CellTable::kClassesOfASide;
  for (std::size_t cell = 0; const Point point : board_) {
    const std::uint8_t* const here = &contents_[kOrigin + point.slot()];
    const int content = *here;
    std::array<int, kNeighboursOfACell> near{};
    std::array<int, kNeighboursOfACell> arms{};
    CellSite& site = sites_[cell];
#pragma GCC unroll 8
    for (int way = 0; way < kNeighboursOfACell; ++way) {
      const std::ptrdiff_t step = kCompass[way].y * kStride + kCompass[way].x;
      near[way] = here[step];
      arms[way] = std::min(near[way] * kSights + here[2 * step], CellTable::kArms - 1);
      site.classes[way] = static_cast<std::uint16_t>(
          first_class + (way * kContents + content) * kSights + near[way]);
    }
#pragma GCC unroll 4
    for (std::size_t way = 0; way < 4; ++way) {
      const int kind = static_cast<int>(way) * kContents + content;
      site.rows[way] = static_cast<std::uint16_t>(
          first_line + (kind * CellTable::kArms + arms[way]) * CellTable::kArms + arms[way + 4]);
      site.rows[4 + way] = static_cast<std::uint16_t>(
          first_corner +
          ((kind * kSights + near[2 * way]) * kSights + near[2 * way + 1]) * kSights +
          near[(2 * way + 2) % kNeighboursOfACell]);
    }
    site.rows[8] = static_cast<std::uint16_t>(
        table_.first_place() + (places_[cell++] * 2 + observation.phase) * kContents + content);
    site.rows[9] = static_cast<std::uint16_t>(table_.first_flags() +
                                              flags_[point.slot()] * kContents + content);
  }
  return sites_;
}

}  // namespace tengen
