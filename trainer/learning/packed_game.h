// The searched positions of a game with mechanics, in a few hundred bytes each. Replaying the game
// for each sample would take as long as learning from it.
#pragma once

#include "game/symmetry.h"
#include "model/plan/sample.h"
#include "selfplay/game_record.h"

namespace tengen {

class PackedGame {
 public:
  PackedGame(const Rules& rules, const GameRecord& game);

  bool is_forced(int search) const { return first_moves_[search + 1] - first_moves_[search] == 1; }
  // Sets the sample's observation and final owners.
  void unpack(int search, const Rules& rules, const Symmetry& symmetry, Sample& sample) const;

 private:
  // [search][cell], with a bit for each of the planes that `planes_of` lists.
  std::vector<std::uint16_t> cells_;
  std::vector<std::uint8_t> phases_;
  // The legal moves of all searches, and where those of each begin.
  std::vector<Point> moves_;
  std::vector<int> first_moves_ = {0};
};

}  // namespace tengen
