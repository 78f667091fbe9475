// The five fixed strengths of alpha-beta that nets are rated against.
#pragma once

#include <array>
#include <cstdint>

namespace tengen {

struct LadderLevel {
  std::int64_t nodes;
  // The scale of every rating: measured on 15x15 freestyle, and used as it is for other games.
  double elo;
};

// Level n is entry n - 1.
inline constexpr std::array<LadderLevel, 5> kLadder = {{
    {4, 0},
    {200, 360},
    {1500, 690},
    {10000, 1050},
    {80000, 1330},
}};

}  // namespace tengen
