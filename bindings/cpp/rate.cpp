#include <atomic>

#include "arena/openings/balanced_openings.h"
#include "arena/openings/opening_choice.h"
#include "arena/players/ladder.h"
#include "arena/players/roster.h"
#include "arena/standings.h"
#include "bindings/cpp/internals.h"
#include "support/error.h"
#include "support/parallel.h"

namespace tengen::v1 {
namespace {

// A user's player, in the form that tournaments take.
class UserPlayer final : public tengen::Player {
 public:
  UserPlayer(std::unique_ptr<v1::Player> player, std::atomic<int>& forfeits)
      : player_(std::move(player)), forfeits_(forfeits) {
    if (!player_) throw InputError("make_player must return a player");
  }

  void new_game(std::uint64_t seed) override { player_->new_game(seed); }

  Decision decide(const Position& position, const Limits& limits,
                  const std::stop_token& /*stop*/) override {
    Game game(tengen::to_string(position.rules()));
    for (const tengen::Point move : position.moves()) game.play(public_move(move));
    Decision decision;
    for (int left = position.stones_left(); left > 0 && game.to_move() != Stone::None; --left) {
      const Point stone =
          player_->choose(game, limits.milliseconds.value_or(0) / position.stones_left());
      try {
        game.play(stone);
      } catch (const InputError& error) {
        ++forfeits_;
        throw Forfeit(error.what());
      }
      decision.turn.push_back(Internals::of(game).moves().back());
    }
    return decision;
  }

 private:
  std::unique_ptr<v1::Player> player_;
  std::atomic<int>& forfeits_;
};

}  // namespace

Rating rate(const std::function<std::unique_ptr<Player>()>& make_player,
            const MatchSettings& settings) {
  return rate(make_player, settings, {});
}

Rating rate(const std::function<std::unique_ptr<Player>()>& make_player,
            const MatchSettings& settings, const Stop& stop) {
  if (settings.games < 1 || settings.threads < 1 || settings.threads > kMaxThreads)
    throw InputError("a match needs a game or more, and 1 to {} threads", kMaxThreads);
  if (!(settings.milliseconds >= 0 && settings.milliseconds <= kMaxMilliseconds))
    throw InputError("a turn needs 0 to {} milliseconds", kMaxMilliseconds);
  const Rules rules = parse_rules(settings.game);
  std::atomic<int> forfeits = 0;
  const Entrant user{"guest", {settings.milliseconds}, [&] {
                       return std::make_unique<UserPlayer>(make_player(), forfeits);
                     }};
  Tournament tournament{{user}, {}, settings.games, settings.seed, settings.threads};
  std::vector<std::optional<double>> fixed(1);
  const auto meet = [&](Entrant opponent, double elo) {
    tournament.pairings.emplace_back(0, tournament.entrants.size());
    tournament.entrants.push_back(std::move(opponent));
    fixed.emplace_back(elo);
  };
  const bool on_ladder = settings.opponent.empty();
  std::vector<PlayerSpec> opponents;
  if (on_ladder) {
    for (int level = 1; level <= kAlphaBetaLevels; ++level)
      meet(ladder_entrant(level, rules), kLadder[level - 1].elo);
  } else {
    const PlayerSpec& opponent = opponents.emplace_back(parse_player(settings.opponent));
    meet(make_entrant(opponent, rules, {.default_milliseconds = settings.milliseconds}), 0);
  }
  const double effort = on_ladder ? 0 : effort_of(opponents, settings.milliseconds);
  Openings openings = OpeningChoice(default_openings_for(opponents, on_ladder), rules)
                          .open(settings.seed, effort, Internals::of(stop), {});
  const Standings standings(tournament, play_tournament(tournament, openings, Internals::of(stop)));
  const tengen::Rating fitted = fit_ratings(fixed, standings.pairings).front();
  const auto [wins, draws, losses] = tally_of(0, standings.pairings);
  return {fitted.elo, fitted.low, fitted.high, wins, draws, losses, forfeits};
}

}  // namespace tengen::v1
