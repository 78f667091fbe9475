// Checks a claimed win against every defence, knowing only how a stone is played and when the game
// is over. It shares no tactics with the product, and trusts nothing that its hints say.
#pragma once

#include <functional>
#include <unordered_map>

#include "game/position.h"

namespace tengen {

class PlainProver {
 public:
  // The move to try for the attacker, or none.
  using Hint = std::function<Point(const Position&)>;

  PlainProver(Color attacker, Hint hint) : attacker_(attacker), hint_(std::move(hint)) {}

  bool confirms(Position& position) {
    if (position.is_over()) return position.result() == win_for(attacker_);
    const bool attacks = position.to_move() == attacker_;
    // Most defences leave the last winning point open.
    if (attacks && last_point_ && position.board().is_empty(last_point_) &&
        wins_at_once(position, last_point_))
      return true;
    if (const auto found = known_.find(position.hash()); found != known_.end())
      return found->second;
    const bool wins = attacks ? attack(position) : defend(position);
    return known_[position.hash()] = wins;
  }

 private:
  bool wins_at_once(Position& position, Point move) const {
    position.play(move);
    const bool wins = position.result() == win_for(attacker_);
    position.undo();
    return wins;
  }

  bool confirms_after(Position& position, Point move) {
    position.play(move);
    const bool wins = confirms(position);
    position.undo();
    return wins;
  }

  bool attack(Position& position) {
    const Point move = hint_(position);
    if (!move || !position.board().is_empty(move)) return false;
    if (wins_at_once(position, move)) last_point_ = move;
    return confirms_after(position, move);
  }

  bool defend(Position& position) {
    for (const Point move : PointSet(position.board().empty_points())) {
      if (!confirms_after(position, move)) return false;
    }
    return true;
  }

  Color attacker_;
  Hint hint_;
  Point last_point_;
  std::unordered_map<std::uint64_t, bool> known_;
};

}  // namespace tengen
