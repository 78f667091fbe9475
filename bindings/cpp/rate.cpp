#include <algorithm>

#include "arena/openings/balanced_openings.h"
#include "arena/openings/opening_choice.h"
#include "arena/players/ladder.h"
#include "arena/standings.h"
#include "bindings/cpp/calls.h"
#include "bindings/cpp/internals.h"
#include "game/notation.h"
#include "support/error.h"
#include "support/parallel.h"

namespace tengen {
namespace {

template <class Action>
auto or_forfeit(const Action& action) {
  try {
    return action();
  } catch (const InputError& error) {
    throw Forfeit(error.what());
  }
}

// A guest, in the form that tournaments take.
class GuestPlayer final : public Player {
 public:
  explicit GuestPlayer(Guest guest) : guest_(std::move(guest)) {}

  void new_game(std::uint64_t seed) override { guest_.new_game(seed); }

  Decision decide(const Position& position, const Limits& limits,
                  const std::stop_token& /*stop*/) override {
    Position current = position;
    Decision decision;
    while (current.is_in_turn_of(position)) {
      const Point move =
          guest_.choose(current, limits.milliseconds.value_or(0) / position.stones_left());
      or_forfeit([&] { play_checked(current, move); });
      decision.turn.push_back(move);
    }
    return decision;
  }

 private:
  Guest guest_;
};

bool is_forfeited_by_first(const PlayedGame& game) {
  return !game.forfeit.empty() &&
         game.result == win_for(game.entrants[0] == 0 ? Color::White : Color::Black);
}

}  // namespace

Entrant guest_entrant(std::function<Guest()> make_guest, double milliseconds) {
  return {"guest", {milliseconds}, [make = std::move(make_guest)] {
            return std::make_unique<GuestPlayer>(make());
          }};
}

v1::Rating rate_entrant(const Entrant& entrant, const Rules& rules,
                        const std::optional<PlayerSpec>& opponent,
                        const v1::MatchSettings& settings, const std::stop_token& stop) {
  if (settings.games < 1 || settings.threads < 1 || settings.threads > kMaxThreads)
    throw InputError("a match needs a game or more, and 1 to {} threads", kMaxThreads);
  if (!(settings.milliseconds >= 0 && settings.milliseconds <= kMaxMilliseconds))
    throw InputError("a turn needs 0 to {} milliseconds", kMaxMilliseconds);
  Tournament tournament{{entrant}, {}, settings.games, settings.seed, settings.threads};
  std::vector<std::optional<double>> fixed(1);
  const auto meet = [&](Entrant other, double elo) {
    tournament.pairings.emplace_back(0, tournament.entrants.size());
    tournament.entrants.push_back(std::move(other));
    fixed.emplace_back(elo);
  };
  std::vector<PlayerSpec> opponents;
  if (opponent) {
    opponents.push_back(*opponent);
    meet(make_entrant(*opponent, rules, {.default_milliseconds = settings.milliseconds}), 0);
  } else {
    for (int level = 1; level <= kAlphaBetaLevels; ++level)
      meet(ladder_entrant(level, rules), kLadder[level - 1].elo);
  }
  const double effort = opponent ? effort_of(opponents, settings.milliseconds) : 0;
  Openings openings = OpeningChoice(default_openings_for(opponents, !opponent), rules)
                          .open(settings.seed, effort, stop, {});
  const std::vector<PlayedGame> games = play_tournament(tournament, openings, stop);
  const Standings standings(tournament, games);
  const Rating fitted = fit_ratings(fixed, standings.pairings).front();
  const auto [wins, draws, losses] = tally_of(0, standings.pairings);
  const auto forfeits = static_cast<int>(std::ranges::count_if(games, is_forfeited_by_first));
  return {fitted.elo, fitted.low, fitted.high, wins, draws, losses, forfeits};
}

namespace v1 {

Rating rate(const std::function<std::unique_ptr<Player>()>& make_player,
            const MatchSettings& settings) {
  return rate(make_player, settings, {});
}

Rating rate(const std::function<std::unique_ptr<Player>()>& make_player,
            const MatchSettings& settings, const Stop& stop) {
  const auto make_guest = [&]() -> Guest {
    const std::shared_ptr<Player> player = make_player();
    if (!player) throw InputError("make_player must return a player");
    return {[player](std::uint64_t seed) { player->new_game(seed); },
            [player](const Position& position, double milliseconds) {
              const Point point = player->choose(Internals::game_at(position), milliseconds);
              return or_forfeit([&] { return own_move(point, position.rules()); });
            }};
  };
  const Rules rules = parse_rules(settings.game);
  std::optional<PlayerSpec> opponent;
  if (!settings.opponent.empty()) opponent = parse_player(settings.opponent);
  return rate_entrant(guest_entrant(make_guest, settings.milliseconds), rules, opponent, settings,
                      Internals::of(stop));
}

}  // namespace v1
}  // namespace tengen
