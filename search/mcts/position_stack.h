// The position along the last descent from the root. The next descent replays only what differs.
#pragma once

#include "game/position.h"

namespace tengen {

class PositionStack {
 public:
  explicit PositionStack(const Position& root) : position_(root) {}

  // Makes `move` the one at `depth`, and returns the hash after it.
  std::uint64_t follow(int depth, Point move) {
    const int ahead = hashes_.size() - depth;
    if (ahead > 0 && position_.moves()[position_.move_count() - ahead] == move)
      return hashes_[depth];
    back_to(depth);
    position_.play(move);
    hashes_.push_back(position_.hash());
    return hashes_.back();
  }

  // Drops all but the first `depth` moves.
  const Position& back_to(int depth) {
    for (; hashes_.size() > depth; hashes_.pop_back()) position_.undo();
    return position_;
  }
  int root_moves() const { return position_.move_count() - hashes_.size(); }
  const Position& end() const { return position_; }

 private:
  Position position_;
  InlineVector<std::uint64_t, kMostMoves> hashes_;
};

}  // namespace tengen
