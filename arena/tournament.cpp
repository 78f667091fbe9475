#include "arena/tournament.h"

#include <algorithm>
#include <atomic>

#include "support/parallel.h"

namespace tengen {
namespace {

constexpr std::size_t kPlayersKept = 8;

// One thread's players. Each has its tables, so only those that played last are kept.
class Table {
 public:
  explicit Table(const Tournament& tournament)
      : tournament_(tournament), players_(tournament.entrants.size()) {}

  // The result stays Unfinished if a stop request cuts the game short.
  void play(PlayedGame& game, Position position, const std::stop_token& stop) {
    seat(game);
    while (!position.is_over() && game.forfeit.empty()) {
      const Color mover = position.to_move();
      const int side = index_of(mover);
      const Entrant& entrant = tournament_.entrants[game.entrants[side]];
      try {
        Player& player = *players_[game.entrants[side]];
        player.get_ready(stop);
        const Stopwatch clock;
        const Decision decision = player.decide(position, entrant.limits, stop);
        if (stop.stop_requested()) return;
        game.milliseconds[side] += clock.milliseconds();
        ++game.turns[side];
        play_turn(position, decision.turn);
        game.result = position.result();
      } catch (const Forfeit& reason) {
        if (stop.stop_requested()) return;
        game.forfeit = reason.what();
        game.result = win_for(opposite(mover));
        players_[game.entrants[side]].reset();
      }
    }
    game.moves.assign(position.moves().begin(), position.moves().end());
  }

 private:
  void seat(const PlayedGame& game) {
    for (const int entrant : game.entrants) {
      std::erase(recent_, entrant);
      recent_.push_back(entrant);
      if (recent_.size() > kPlayersKept) {
        players_[recent_.front()].reset();
        recent_.erase(recent_.begin());
      }
      if (!players_[entrant]) players_[entrant] = tournament_.entrants[entrant].make();
      players_[entrant]->new_game(
          derive_seed(tournament_.seed, game.pairing, game.number, entrant));
    }
  }

  const Tournament& tournament_;
  std::vector<std::unique_ptr<Player>> players_;
  // Entrants, the one that played last at the end.
  std::vector<int> recent_;
};

}  // namespace

std::vector<PlayedGame> play_tournament(
    const Tournament& tournament, Openings& openings, const std::stop_token& stop,
    const std::function<bool(std::span<const PlayedGame>)>& on_game) {
  // The pairings take turns, an opening at a time, so an early end leaves them level.
  const std::int64_t pairings = std::ssize(tournament.pairings);
  const std::int64_t jobs = pairings * ((tournament.games_per_pairing + 1) / 2) * 2;
  std::atomic<std::int64_t> next_job = 0;
  std::atomic<bool> enough = false;
  std::mutex games_lock;
  std::vector<PlayedGame> games;
  const auto work = [&](int, const std::stop_token& stopped) {
    Table table(tournament);
    while (!stopped.stop_requested() && !(enough && next_job % 2 == 0)) {
      const std::int64_t job = next_job++;
      if (job >= jobs) break;
      PlayedGame game{.pairing = static_cast<int>(job / 2 % pairings),
                      .number = static_cast<int>(job / 2 / pairings * 2 + job % 2)};
      if (game.number >= tournament.games_per_pairing) continue;
      const auto [a, b] = tournament.pairings[game.pairing];
      game.entrants = game.number % 2 == 0 ? std::array{a, b} : std::array{b, a};
      table.play(game, openings.at(game.number / 2), stopped);
      if (stopped.stop_requested()) break;
      const std::scoped_lock lock(games_lock);
      games.push_back(std::move(game));
      if (on_game && !on_game(games)) enough = true;
    }
  };
  run_workers(static_cast<int>(std::min<std::int64_t>(tournament.threads, jobs)), stop, work);
  std::ranges::sort(games, {},
                    [](const PlayedGame& game) { return std::pair(game.pairing, game.number); });
  return games;
}

}  // namespace tengen
