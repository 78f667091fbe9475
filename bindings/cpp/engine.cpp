#include "bindings/cpp/calls.h"
#include "bindings/cpp/internals.h"
#include "frontends/analysis/analysis.h"
#include "frontends/analysis/focus.h"
#include "frontends/analysis/json.h"
#include "model/user_net.h"
#include "support/error.h"

namespace tengen {

KeptPlayer::KeptPlayer(PlayerSpec spec) : spec_(std::move(spec)) {
  refuse_clock(spec_, "the library");
}

void KeptPlayer::prepare(const Rules& rules, bool analyses) {
  if (player_ && made_for_ == std::pair(rules, analyses)) return;
  player_.reset();
  PlayerContext context{.analyses = analyses};
  // One thread has nobody to share its batches with, and passing them on would double their cost.
  if (spec_.net && spec_.net->user && spec_.threads.value_or(1) == 1)
    context.prepare_net = [](const Net& net, Precision) { return user_evaluators(*net.user); };
  player_ = make_entrant(spec_, rules, context).make();
  player_->new_game(seed_);
  made_for_ = {rules, analyses};
}

Limits KeptPlayer::limits(double milliseconds) const {
  return spec_.limits.any() ? spec_.limits : Limits{milliseconds};
}

void KeptPlayer::new_game(std::uint64_t seed) {
  seed_ = seed;
  if (player_) player_->new_game(seed);
}

Point KeptPlayer::choose(const Position& position, double milliseconds,
                         const std::stop_token& stop) {
  if (position.is_over()) throw InputError("the game is over");
  if (!(milliseconds >= 0 && milliseconds <= kMaxMilliseconds))
    throw InputError("a turn needs 0 to {} milliseconds", kMaxMilliseconds);
  prepare(position.rules(), false);
  // A search that the user's code has broken off may be in any state, so it is not kept.
  std::unique_ptr<Player> player = std::move(player_);
  const Point move = player->decide(position, limits(milliseconds), stop).turn.at(0);
  player_ = std::move(player);
  return move;
}

std::string KeptPlayer::analyze(const Position& position, const v1::AnalysisSettings& settings,
                                const std::stop_token& stop) {
  if (settings.lines < 1 || settings.lines > kMostLines)
    throw InputError("lines must be from 1 to {}", kMostLines);
  Limits focused = limits(kAnalysisMilliseconds);
  focused.focus = parse_focus(settings.exclude, settings.only, settings.lines, position);
  prepare(position.rules(), true);
  // A new game keeps the answer from depending on earlier calls.
  player_->new_game(seed_);
  return json_line(
      decision_json(tengen::analyze(*player_, position, focused, stop), position.rules()));
}

namespace v1 {

struct Engine::State : KeptPlayer {
  using KeptPlayer::KeptPlayer;
};

Engine::Engine(const std::string& player) : state_(std::make_unique<State>(parse_player(player))) {}

Engine::~Engine() = default;

void Engine::new_game(std::uint64_t seed) { state_->new_game(seed); }

Point Engine::choose(const Game& game, double milliseconds) {
  return choose(game, milliseconds, {});
}

Point Engine::choose(const Game& game, double milliseconds, const Stop& stop) {
  return public_move(state_->choose(Internals::of(game), milliseconds, Internals::of(stop)));
}

std::string Engine::analyze(const Game& game, const AnalysisSettings& settings, const Stop& stop) {
  return state_->analyze(Internals::of(game), settings, Internals::of(stop));
}

}  // namespace v1
}  // namespace tengen
