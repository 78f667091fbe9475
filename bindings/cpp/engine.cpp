#include "arena/players/roster.h"
#include "bindings/cpp/internals.h"
#include "frontends/analysis/analysis.h"
#include "frontends/analysis/focus.h"
#include "frontends/analysis/json.h"
#include "support/error.h"

namespace tengen::v1 {

struct Engine::State {
  // Makes a new player if the last one was for another game or purpose.
  void prepare(const Rules& rules, bool analyses) {
    if (player && made_for == std::pair(rules, analyses)) return;
    player.reset();
    player = make_entrant(spec, rules, {.analyses = analyses}).make();
    player->new_game(seed);
    made_for = {rules, analyses};
  }
  Limits limits(double milliseconds) const {
    return spec.limits.any() ? spec.limits : Limits{milliseconds};
  }

  PlayerSpec spec;
  std::uint64_t seed = 1;
  std::pair<Rules, bool> made_for{};
  std::unique_ptr<tengen::Player> player{};
};

Engine::Engine(const std::string& player)
    : state_(std::make_unique<State>(State{parse_player(player)})) {
  refuse_clock(state_->spec, "the library");
}

Engine::~Engine() = default;

void Engine::new_game(std::uint64_t seed) {
  state_->seed = seed;
  if (state_->player) state_->player->new_game(seed);
}

Point Engine::choose(const Game& game, double milliseconds) {
  return choose(game, milliseconds, {});
}

Point Engine::choose(const Game& game, double milliseconds, const Stop& stop) {
  const Position& position = Internals::of(game);
  if (position.is_over()) throw InputError("the game is over");
  if (!(milliseconds >= 0 && milliseconds <= kMaxMilliseconds))
    throw InputError("a turn needs 0 to {} milliseconds", kMaxMilliseconds);
  state_->prepare(position.rules(), false);
  const tengen::Point move =
      state_->player->decide(position, state_->limits(milliseconds), Internals::of(stop))
          .turn.at(0);
  return public_move(move);
}

std::string Engine::analyze(const Game& game, const AnalysisSettings& settings, const Stop& stop) {
  const Position& position = Internals::of(game);
  if (settings.lines < 1 || settings.lines > kMostLines)
    throw InputError("lines must be from 1 to {}", kMostLines);
  Limits limits = state_->limits(kAnalysisMilliseconds);
  limits.focus = parse_focus(settings.exclude, settings.only, settings.lines, position);
  state_->prepare(position.rules(), true);
  // A new game keeps the answer from depending on earlier calls.
  state_->player->new_game(state_->seed);
  return json_line(decision_json(
      tengen::analyze(*state_->player, position, limits, Internals::of(stop)), position.rules()));
}

}  // namespace tengen::v1
