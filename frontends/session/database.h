// The games of one file, kept small, and what they say about a position.
#pragma once

#include "game/records/record.h"

namespace tengen {

class Database {
 public:
  static constexpr int kMostGames = 1'000'000;

  struct Game {
    Rules rules;
    std::string black;
    std::string white;
    std::string event;
    Result result = Result::Unfinished;
    int moves = 0;
    bool rules_assumed = false;
    // The whole of it, and a checksum of all but its rules.
    std::string sgf{};
    std::string checksum{};
    // Of the main line, up to any set-up or pass.
    std::vector<std::pair<Point, Color>> stones{};
  };

  // By Result.
  using Results = std::array<int, 4>;
  struct Continuation {
    Point move;
    Results results{};

    int games() const { return results[0] + results[1] + results[2] + results[3]; }
  };
  struct Findings {
    // The numbers of the games that reach the position.
    std::vector<int> games;
    // The commonest first. Symmetrical moves are counted as one.
    std::vector<Continuation> moves;
  };

  void add(const Record& record);

  const std::vector<Game>& games() const { return games_; }
  // The first few.
  const std::vector<std::string>& assumptions() const { return assumptions_; }
  Record record(int game) const;
  // The same for the same game in any file, under any rules. A file's copies of one game differ in
  // it.
  std::string fingerprint(int game) const;
  // With these rules for each game that states none, and is possible under them.
  Database assuming(const Rules& rules) const;
  // In any order of moves, and under any symmetry.
  Findings explore(const Position& position) const;

 private:
  const Game& checked(int game) const;

  std::vector<Game> games_;
  std::vector<std::string> assumptions_;
};

}  // namespace tengen
