// Plays games between players, each opening once with either colour, on several threads.
#pragma once

#include <functional>
#include <string>

#include "arena/openings/openings.h"
#include "arena/players/entrant.h"
#include "arena/pool.h"
#include "game/opening_rule.h"

namespace tengen {

struct Tournament {
  std::vector<Entrant> entrants;
  std::vector<Opponents> pairings;
  int games_per_pairing = 0;
  std::uint64_t seed = 0;
  int threads = 1;
  // A game that has this many stones at the end of a turn is adjudicated a draw.
  int draw_after = kMostMoves;
  // With an opening rule, games start from the empty board, and the first seat alternates.
  std::optional<OpeningRule> opening_rule{};
};

struct PlayedGame {
  int pairing = 0;
  // The game's number within its pairing or pool. Games 2n and 2n + 1 share opening n.
  int number = 0;
  // The three arrays are indexed by colour.
  std::array<int, 2> entrants{};
  std::array<int, 2> turns{};
  std::array<double, 2> milliseconds{};
  // The moves include the opening.
  std::vector<Point> moves{};
  Result result = Result::Unfinished;
  // Why the loser lost, if it was not on the board.
  std::string forfeit{};
  // How many of the moves were given, or placed under an opening rule.
  int opening_stones = 0;
  // The `symmetric_hash` of the position after the opening stones.
  std::uint64_t opening = 0;
  // Under an opening rule: its steps, and the colour that the first seat came to play.
  std::vector<std::string> opening_words{};
  Color first_seat = Color::Black;
  // Whether the game came from the GameStore.
  bool was_stored = false;

  // Returns 1 if the entrant won, -1 if it lost, and otherwise 0.
  int value_for_entrant(int entrant) const {
    return value_for(entrants[0] == entrant ? Color::Black : Color::White, result);
  }
  GameGroup group_for(int entrant) const {
    return {1, (1 + value_for_entrant(entrant)) / 2.0, opening};
  }
  // The entrant that lost. The game must not be a draw.
  int loser() const { return entrants[result == Result::BlackWins ? 1 : 0]; }
};

// Called after each game, by one thread at a time, with those so far.
using OnGame = std::function<void(std::span<const PlayedGame>)>;

// Stores finished games, so that a match can resume. One thread uses it at a time.
class GameStore {
 public:
  virtual ~GameStore() = default;
  // Returns the game if these opponents have played it before. The caller sets its `pairing`.
  virtual std::optional<PlayedGame> take(Opponents opponents, int number) = 0;
  virtual void keep(Opponents opponents, const PlayedGame& game) = 0;
};

// Plays a tournament's games. Each thread keeps its players from one round to the next.
class MatchRunner {
 public:
  // A pool's games use the openings from `first_opening` on.
  MatchRunner(Tournament tournament, Openings& openings, std::stop_token stop, OnGame on_game = {},
              int first_opening = 0);
  MatchRunner(const MatchRunner&) = delete;
  MatchRunner& operator=(const MatchRunner&) = delete;
  ~MatchRunner();

  // From now on each game goes there as it ends, and none that is there is played again.
  void use_store(GameStore* store) { store_ = store; }

  // The tournament includes any pairings that have been added.
  const Tournament& tournament() const { return tournament_; }
  // The finished games, sorted by pairing and number.
  const std::vector<PlayedGame>& games() const { return games_; }
  bool is_stopped() const { return stop_.stop_requested(); }

  // Plays `games_per_pairing` games for each match, all from the same openings.
  void play_matches(std::span<const Opponents> matches);
  // Plays a game pair for each entry, each from a new opening, and returns their results.
  std::vector<Pairing> play_round(std::span<const Opponents> round);

 private:
  class ThreadPlayers;

  int pairing_of(Opponents opponents);
  std::optional<PlayedGame> stored_game(const PlayedGame& wanted);
  // `job` gives each game's pairing and number, or nothing for a gap.
  void play(std::int64_t jobs, const std::function<std::optional<PlayedGame>(std::int64_t)>& job);

  Tournament tournament_;
  Openings& openings_;
  std::stop_token stop_;
  OnGame on_game_;
  GameStore* store_ = nullptr;
  int next_opening_;
  std::vector<ThreadPlayers> thread_players_;
  std::vector<PlayedGame> games_;
  // The lock guards the games and the store.
  std::mutex lock_;
};

// Plays all the games of the tournament's pairings.
std::vector<PlayedGame> play_tournament(const Tournament& tournament, Openings& openings,
                                        const std::stop_token& stop, const OnGame& on_game = {});

}  // namespace tengen
