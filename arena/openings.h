// Where the games of a match start. No opening depends on who plays.
#pragma once

#include <functional>
#include <future>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <unordered_set>
#include <vector>

#include "search/player.h"
#include "support/random.h"

namespace tengen {

class Openings {
 public:
  // Random clusters that a short classic search finds even. None is a reflection of another,
  // unless the board is too small to have so many.
  Openings(const Rules& rules, std::uint64_t seed);
  // These in order, then again under each symmetry, then from the top.
  explicit Openings(const std::vector<Position>& listed);
  // Those that `make` gives for each number. It may be slow, and runs on several threads at once.
  explicit Openings(std::function<Position(int)> make) : make_(std::move(make)) {}

  // May be called from any thread.
  Position at(int number);

 private:
  Position generate(Player& judge);

  Rules rules_;
  Random random_{0};
  // Only if openings are generated.
  std::unique_ptr<Player> judge_;
  std::unordered_set<std::uint64_t> seen_;
  std::vector<Position> positions_;
  std::function<Position(int)> make_;
  std::map<int, std::shared_future<Position>> made_;
  std::map<int, int> asked_;
  std::mutex lock_;
};

}  // namespace tengen
