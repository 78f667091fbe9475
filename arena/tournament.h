// Plays games between players, each opening once with either colour, on several threads.
#pragma once

#include <functional>
#include <string>

#include "arena/openings.h"
#include "players/entrant.h"

namespace tengen {

struct Tournament {
  std::vector<Entrant> entrants;
  // Indices into `entrants`.
  std::vector<std::pair<int, int>> pairings;
  int games_per_pairing = 0;
  std::uint64_t seed = 0;
  int threads = 1;
};

struct PlayedGame {
  int pairing = 0;
  // Within the pairing. Games 2n and 2n + 1 share opening n.
  int number = 0;
  // These three are by colour.
  std::array<int, 2> entrants{};
  std::array<int, 2> turns{};
  std::array<double, 2> milliseconds{};
  // From the empty board.
  std::vector<Point> moves{};
  Result result = Result::Unfinished;
  // Why the loser lost, if it was not on the board.
  std::string forfeit{};

  // The entrant; only for a game that someone won.
  int loser() const { return entrants[result == Result::BlackWins ? 1 : 0]; }
};

// Returns the finished games in order. `on_game` is called after each, by one thread at a time,
// with those so far; the tournament ends early if it returns false.
std::vector<PlayedGame> play_tournament(
    const Tournament& tournament, Openings& openings, const std::stop_token& stop,
    const std::function<bool(std::span<const PlayedGame>)>& on_game = {});

}  // namespace tengen
