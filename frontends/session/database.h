// An opening explorer: stores one file's games compactly, and finds those that reach a position.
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
    // The whole record, and a checksum of everything in it but its rules.
    std::string sgf{};
    std::string checksum{};
    // The main line's moves, up to the first set-up, or a pass in a game of rows.
    std::vector<std::pair<Point, Color>> stones{};
    // In a game with mechanics, the board's hash before each of those, and after the last.
    std::vector<std::uint64_t> boards{};
  };

  // Counts of games, indexed by Result.
  using Results = std::array<int, 4>;
  struct Continuation {
    Point move;
    Results results{};

    int games() const { return results[0] + results[1] + results[2] + results[3]; }
  };
  struct Findings {
    // The numbers of the games that reach the position.
    std::vector<int> games;
    // The most frequent move comes first. Symmetric moves count as one.
    std::vector<Continuation> moves;
  };

  void add(const Record& record);

  const std::vector<Game>& games() const { return games_; }
  // Returns the first few assumptions that were made in reading the games.
  const std::vector<std::string>& assumptions() const { return assumptions_; }
  Record record(int game) const;
  // Identifies a game in any file and under any rules. Copies within one file get different ones.
  std::string fingerprint(int game) const;
  // Returns a copy in which these rules apply to each game that states none and is legal under
  // them.
  Database assuming(const Rules& rules) const;
  // Finds the games that reach the position in any move order and under any symmetry.
  Findings explore(const Position& position) const;

 private:
  const Game& checked(int game) const;

  std::vector<Game> games_;
  std::vector<std::string> assumptions_;
};

}  // namespace tengen
