// What a `lines` net reads of a position: all its sites, and the lines that they are on.
#pragma once

#include "model/sites/patterns.h"

namespace tengen::lines {

struct Reading : Sites {
  std::array<std::array<std::uint8_t, kDirections>, kMaxPoints> lines;
};

class Reader {
 public:
  explicit Reader(const Rules& rules) : sites_(rules) {}

  void read(const Observation& observation, Reading& reading) const {
    sites_.read_arms(observation, reading);
    sites_.join_arms(observation.phase, reading);
    for (int site = 0, count = reading.count; site < count; ++site)
      reading.lines[site] = sites_.lines_of(reading.points[site]);
  }

 private:
  SiteReader sites_;
};

}  // namespace tengen::lines
