// Where the games of a match start. No opening depends on who plays.
#pragma once

#include <mutex>
#include <optional>
#include <unordered_set>
#include <vector>

#include "search/classic/alphabeta.h"
#include "support/random.h"

namespace tengen {

class Openings {
 public:
  // Random clusters that a short alpha-beta search finds even. None is a reflection of another,
  // unless the board is too small to have so many.
  Openings(const Rules& rules, std::uint64_t seed);
  // These in order, then again under each symmetry, then from the top.
  explicit Openings(const std::vector<Position>& listed);

  // May be called from any thread.
  Position at(int number);

 private:
  Position generate(AlphaBeta& judge);

  Rules rules_;
  Random random_{0};
  // Only if openings are generated.
  std::optional<AlphaBeta> judge_;
  std::unordered_set<std::uint64_t> seen_;
  std::vector<Position> positions_;
  std::mutex lock_;
};

}  // namespace tengen
