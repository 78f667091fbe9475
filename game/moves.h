// Moves and their places in a policy. A move that places a stone is that stone's point. Where
// pieces move, the policy has a plane for each displacement, and a move's slot is its index there.
// A pass comes last. So a PointSet holds any game's moves, in the order of its policy.
#pragma once

#include "game/rules.h"

namespace tengen {

inline constexpr Point kPassMove = Point::from_slot(Point::kSlots - 1);
// The entries that a policy may have before its pass.
inline constexpr int kMostPlaneEntries = kPassMove.slot();

inline int policy_planes(const Rules& rules) {
  return rules.moves_pieces() ? static_cast<int>(rules.displacements->size()) : 1;
}
inline int policy_size(const Rules& rules) {
  return policy_planes(rules) * rules.area() + (rules.has_pass ? 1 : 0);
}
// Whether the policy is just one plane, with an entry for each point.
inline bool has_plain_policy(const Rules& rules) {
  return !rules.has_pass && !rules.moves_pieces();
}

inline int policy_index(Point move, const Rules& rules) {
  if (move == kPassMove) return policy_size(rules) - 1;
  return rules.moves_pieces() ? move.slot() : rules.cell(move);
}
// The move with that index, which must be within the policy. It may lead off the board.
inline Point move_at(int index, const Rules& rules) {
  if (rules.has_pass && index == policy_size(rules) - 1) return kPassMove;
  return rules.moves_pieces() ? Point::from_slot(index)
                              : Point(index % rules.width, index / rules.width);
}
// Whether the policy has an entry for it.
bool is_move_of(Point move, const Rules& rules);

// A move that places a stone has that point at both ends.
struct MoveEnds {
  Point from;
  Point to;
};
// The move must not be a pass.
MoveEnds ends_of(Point move, const Rules& rules);
// Both points must be on the board. It returns no point if the game has no such move.
Point move_between(Point from, Point to, const Rules& rules);

}  // namespace tengen
