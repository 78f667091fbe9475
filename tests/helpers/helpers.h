// Shared by the tests: diagrams, random games, scratch files and stand-in nets.
#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "game/notation.h"
#include "search/evaluator.h"
#include "support/random.h"

namespace tengen {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

inline void PrintTo(Point point, std::ostream* out) { *out << to_string(point); }
void PrintTo(const PointSet& points, std::ostream* out);

// For the moves of a game that places stones.
inline std::string to_string(std::span<const Point> moves, std::string_view separator = "") {
  return move_names(moves, {}, separator);
}

// One of each kind of rule set, on boards where random games reach every ending.
std::vector<Rules> varied_rules();

Point point(std::string_view name);
PointSet points(std::string_view names);
Position after(std::string_view game, std::string_view moves);

// X is Black and O is White. The last row of the diagram is row 1, and its first column is a.
Position diagram(std::string_view game, Color to_move, const std::vector<std::string>& rows);

// A legal move that is usually next to a stone, so that shapes and threats arise.
Point clustered_move(const Position& position, Random& random);
// Calls `visit` with every unfinished position of `games` such games.
void for_random_positions(const Rules& rules, int games,
                          const std::function<void(const Position&)>& visit);

// Plain minimax: whether `winner` can force a win within `stones`.
bool wins_within(Position& position, Color winner, int stones);

// The message of the InputError that `action` throws, or "no error".
std::string error_of(const std::function<void()>& action);

// Public test data, if TENGEN_TEST_DATA names it; otherwise an empty path.
std::filesystem::path test_data();

// The Gomoku positions of a file with a move list on each line.
std::vector<Position> listed_positions(const std::filesystem::path& file);
// Positions in which the side to move has a long forced win.
std::vector<Position> forced_wins();

class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  ~Scratch();

  std::filesystem::path operator/(std::string_view name) const { return path_ / name; }
  std::filesystem::path write(std::string_view name, std::string_view bytes) const;
  // An executable shell script.
  std::filesystem::path script(std::string_view name, std::string_view body) const;

 private:
  std::filesystem::path path_;
};

std::string contents(const std::filesystem::path& file);

// Every move is equally likely, and the value comes from a function.
class FlatEvaluator : public Evaluator {
 public:
  explicit FlatEvaluator(std::function<float(const Observation&)> value = {}, bool batches = false)
      : value_(std::move(value)), batches_(batches) {}

  void evaluate(std::span<const Leaf> leaves, std::span<Evaluation> evaluations) override;
  bool gains_from_batches() const override { return batches_; }

 private:
  std::function<float(const Observation&)> value_;
  bool batches_;
};

}  // namespace tengen
