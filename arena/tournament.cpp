#include "arena/tournament.h"

#include <algorithm>
#include <atomic>

#include "arena/players/negotiation.h"
#include "arena/standings.h"
#include "game/symmetry.h"
#include "support/parallel.h"
#include "support/random.h"

namespace tengen {
namespace {

constexpr std::size_t kPlayersKept = 8;

void sort_games(std::vector<PlayedGame>& games) {
  std::ranges::sort(games, {},
                    [](const PlayedGame& game) { return std::pair(game.pairing, game.number); });
}

}  // namespace

// One thread's players. Each holds large tables, so only the most recently used are kept.
class MatchRunner::ThreadPlayers {
 public:
  explicit ThreadPlayers(const Tournament& tournament)
      : tournament_(tournament), players_(tournament.entrants.size()) {}

  // The result stays Unfinished if a stop request cuts the game short.
  void play(PlayedGame& game, Position position, const std::stop_token& stop) {
    seat(game);
    if (tournament_.opening_rule)
      position = open(game, Opening(*tournament_.opening_rule, position.rules()), stop);
    game.opening_stones = position.move_count();
    game.opening = symmetric_hash(position);
    while (!position.is_over() && game.result == Result::Unfinished) {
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
        if (!position.is_over() && position.move_count() >= tournament_.draw_after)
          game.result = Result::Draw;
      } catch (const Resignation&) {
        game.result = win_for(opposite(mover));
      } catch (const Forfeit& reason) {
        if (stop.stop_requested()) return;
        game.forfeit = reason.what();
        game.result = win_for(opposite(mover));
        players_[game.entrants[side]].reset();
      }
    }
    game.moves = position.move_list();
  }

 private:
  // Plays out the opening rule. It reorders `game.entrants` from seats to colours.
  Position open(PlayedGame& game, Opening opening, const std::stop_token& stop) {
    Random random(derive_seed(tournament_.seed, game.pairing, game.number));
    std::array<std::unique_ptr<Player>, 2> negotiators;
    for (int seat = 0; seat < 2; ++seat) {
      negotiators[seat] = tournament_.entrants[game.entrants[seat]].make_negotiator();
      negotiators[seat]->new_game(random());
    }
    while (!opening.is_done()) {
      const int seat = opening.seat();
      const Limits& limits = tournament_.entrants[game.entrants[seat]].opening_limits;
      for (const std::string& word : negotiate(opening, *negotiators[seat], limits, random(), stop))
        opening.take(word);
    }
    game.opening_words = opening.words();
    game.first_seat = kColors[opening.seat_of(Color::Black)];
    if (game.first_seat == Color::White) std::swap(game.entrants[0], game.entrants[1]);
    return opening.position();
  }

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
  // The entrants that have players, the most recently used last.
  std::vector<int> recent_;
};

MatchRunner::MatchRunner(Tournament tournament, Openings& openings, std::stop_token stop,
                         OnGame on_game, int first_opening)
    : tournament_(std::move(tournament)),
      openings_(openings),
      stop_(std::move(stop)),
      on_game_(std::move(on_game)),
      next_opening_(first_opening) {}

MatchRunner::~MatchRunner() = default;

int MatchRunner::pairing_of(Opponents opponents) {
  std::vector<Opponents>& pairings = tournament_.pairings;
  const auto index = std::ranges::find(pairings, opponents) - pairings.begin();
  if (index == std::ssize(pairings)) pairings.push_back(opponents);
  return static_cast<int>(index);
}

std::optional<PlayedGame> MatchRunner::stored_game(const PlayedGame& wanted) {
  if (store_ == nullptr) return std::nullopt;
  const std::scoped_lock lock(lock_);
  std::optional<PlayedGame> game =
      store_->take(tournament_.pairings[wanted.pairing], wanted.number);
  if (!game) return std::nullopt;
  game->pairing = wanted.pairing;
  if (!tournament_.opening_rule)
    openings_.recall(game->number / 2, std::span(game->moves).first(game->opening_stones));
  return game;
}

void MatchRunner::play(std::int64_t jobs,
                       const std::function<std::optional<PlayedGame>(std::int64_t)>& job) {
  const auto threads = static_cast<int>(std::min<std::int64_t>(tournament_.threads, jobs));
  while (std::ssize(thread_players_) < threads) thread_players_.emplace_back(tournament_);
  std::atomic<std::int64_t> next_job = 0;
  run_workers(threads, stop_, [&](int thread, const std::stop_token& stopped) {
    while (!stopped.stop_requested()) {
      const std::int64_t index = next_job++;
      if (index >= jobs) break;
      std::optional<PlayedGame> game = job(index);
      if (!game) continue;
      const auto [a, b] = tournament_.pairings[game->pairing];
      if (std::optional<PlayedGame> stored = stored_game(*game)) {
        game = std::move(stored);
      } else {
        game->entrants = game->number % 2 == 0 ? std::array{a, b} : std::array{b, a};
        thread_players_[thread].play(*game, openings_.at(game->number / 2), stopped);
        if (stopped.stop_requested()) break;
      }
      const std::scoped_lock lock(lock_);
      if (store_ != nullptr && !game->was_stored) store_->keep({a, b}, *game);
      games_.push_back(std::move(*game));
      if (on_game_) on_game_(games_);
    }
  });
}

void MatchRunner::play_matches(std::span<const Opponents> matches) {
  std::vector<int> pairings;
  for (const Opponents& opponents : matches) pairings.push_back(pairing_of(opponents));
  const std::int64_t count = std::ssize(pairings);
  const int games = tournament_.games_per_pairing;
  // The pairings take turns, an opening at a time, so an early end leaves them level.
  play(count * ((games + 1) / 2) * 2, [&](std::int64_t job) -> std::optional<PlayedGame> {
    const auto number = static_cast<int>(job / 2 / count * 2 + job % 2);
    if (number >= games) return std::nullopt;
    return PlayedGame{pairings[job / 2 % count], number};
  });
  sort_games(games_);
}

std::vector<Pairing> MatchRunner::play_round(std::span<const Opponents> round) {
  // Games are numbered in the round's own order, so a longer round begins with the same ones.
  std::vector<PlayedGame> planned;
  for (const Opponents& opponents : round) {
    const int first = 2 * next_opening_++;
    for (const int number : {first, first + 1}) planned.push_back({pairing_of(opponents), number});
  }
  // Sorting lets the threads change players less often.
  sort_games(planned);
  const std::size_t earlier = games_.size();
  play(std::ssize(planned), [&](std::int64_t job) { return planned[job]; });
  std::vector<Pairing> results =
      Standings(tournament_, std::span(games_).subspan(earlier)).pairings;
  std::erase_if(results, [](const Pairing& pairing) { return pairing.games() == 0; });
  sort_games(games_);
  return results;
}

std::vector<PlayedGame> play_tournament(const Tournament& tournament, Openings& openings,
                                        const std::stop_token& stop, const OnGame& on_game) {
  MatchRunner runner(tournament, openings, stop, on_game);
  runner.play_matches(tournament.pairings);
  return runner.games();
}

}  // namespace tengen
