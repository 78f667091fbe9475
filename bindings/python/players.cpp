// Players, ratings and self-play. Python names a player by its text, and by a `tengen.Net` that
// takes the place of the shipped net, or None.
#include <algorithm>

#include "bindings/cpp/calls.h"
#include "bindings/python/arrays.h"
#include "bindings/python/bindings.h"
#include "bindings/python/nets.h"
#include "game/mechanics.h"
#include "game/notation.h"
#include "support/control_groups.h"

namespace tengen::python {
namespace {

using Text = const std::string&;

PlayerSpec spec_of(Text text, const nb::handle& net, const std::shared_ptr<Caller>& caller) {
  if (net.is_none()) return parse_player(text);
  PlayerSpec spec = parse_player_and_options(text);
  spec.net = user_net(net, caller);
  return spec;
}

class PythonEngine {
 public:
  PythonEngine(Text text, const nb::handle& net) : player_(spec_of(text, net, caller_)) {}

  void new_game(std::uint64_t seed) { player_.new_game(seed); }

  // These take a copy of the position, since other threads may play on meanwhile.
  std::string choose(Position position, double milliseconds) {
    Point move;
    caller_->run(
        [&](const std::stop_token& stop) { move = player_.choose(position, milliseconds, stop); });
    return move_name(move, position.rules());
  }
  std::string analyze(Position position, Text exclude, Text only, int lines) {
    std::string json;
    caller_->run([&](const std::stop_token& stop) {
      json = player_.analyze(position, {exclude, only, lines}, stop);
    });
    return json;
  }

 private:
  std::shared_ptr<Caller> caller_ = std::make_shared<Caller>();
  KeptPlayer player_;
};

// Games against the clock are played one at a time, so that each has the machine to itself.
int games_at_once(std::span<const PlayerSpec> players, const Rules& rules) {
  const auto ignores_time = [](const PlayerSpec& player) {
    return !player.clock && player.program.empty() &&
           (!player.searches() || (player.limits.any() && !player.limits.milliseconds));
  };
  if (!std::ranges::all_of(players, ignores_time)) return 1;
  const auto is_users = [](const PlayerSpec& player) { return player.net && player.net->user; };
  if (std::ranges::any_of(players, is_users)) return std::max(kGamesAtOnce, usable_cores());
  return is_in_python(rules) ? 1 : usable_cores();
}

Entrant function_entrant(const nb::tuple& functions, Caller& caller) {
  const Guest guest{[&](std::uint64_t seed) { caller.call([&] { functions[1](seed); }); },
                    [&](const Position& position, double /*milliseconds*/) {
                      int index = 0;
                      caller.call([&] { index = nb::cast<int>(functions[0](Position(position))); });
                      const Rules& rules = position.rules();
                      if (index < 0 || index >= policy_size(rules))
                        throw Forfeit("played no move of the game");
                      return move_at(index, rules);
                    }};
  return guest_entrant([guest] { return Guest(guest); }, 0);
}

// `player` is a text and a net, or else the functions `choose` and `new_game`.
nb::dict rate(const nb::tuple& player, const Rules& rules, const std::optional<nb::tuple>& opponent,
              int games, double milliseconds, std::uint64_t seed, std::optional<int> threads) {
  const auto caller = std::make_shared<Caller>();
  const auto parse = [&](const nb::tuple& named) {
    return spec_of(nb::cast<std::string>(named[0]), named[1], caller);
  };
  const bool is_ours = nb::isinstance<nb::str>(player[0]);
  std::vector<PlayerSpec> players;
  if (is_ours) players.push_back(parse(player));
  if (opponent) players.push_back(parse(*opponent));
  const v1::MatchSettings settings{
      .games = games,
      .milliseconds = milliseconds,
      .seed = seed,
      .threads = is_ours ? threads.value_or(games_at_once(players, rules)) : 1};
  v1::Rating rating;
  caller->run([&](const std::stop_token& stop) {
    rating = rate_entrant(
        is_ours ? make_entrant(players.front(), rules, {}) : function_entrant(player, *caller),
        rules, opponent ? std::optional(players.back()) : std::nullopt, settings, stop);
  });
  nb::dict figures;
  figures["elo"] = rating.elo;
  figures["elo_low"] = rating.elo_low;
  figures["elo_high"] = rating.elo_high;
  figures["wins"] = rating.wins;
  figures["draws"] = rating.draws;
  figures["losses"] = rating.losses;
  figures["forfeits"] = rating.forfeits;
  return figures;
}

nb::dict self_play(Text text, const nb::handle& net, const std::optional<Rules>& game, int games,
                   int simulations, std::uint64_t seed, int threads, int batch) {
  const auto caller = std::make_shared<Caller>();
  const PlayerSpec spec = spec_of(text, net, caller);
  const Rules rules = game.value_or(spec.game().value_or(Rules()));
  v1::Examples examples;
  caller->run([&](const std::stop_token& stop) {
    examples = play_examples(
        spec, rules, {.games = games, .simulations = simulations, .seed = seed, .threads = threads},
        stop, batch);
  });
  const std::size_t count = examples.value.size();
  const std::vector<std::size_t> shape = planes_shape(count, rules);
  nb::dict arrays;
  arrays["planes"] = array_of(std::move(examples.planes), shape);
  arrays["policy"] = array_of(
      std::move(examples.policy),
      has_plain_policy(rules) ? std::vector{count, shape[2], shape[3]}
                              : std::vector{count, static_cast<std::size_t>(policy_size(rules))});
  arrays["value"] = array_of(std::move(examples.value), {count});
  arrays["result"] = array_of(std::move(examples.result), {count});
  arrays["game"] = array_of(std::move(examples.game), {count});
  return arrays;
}

}  // namespace

void bind_players(nb::module_& module) {
  const auto any = [] { return nb::arg().none(); };
  nb::class_<PythonEngine>(module, "Engine")
      .def(nb::init<Text, const nb::handle&>(), any(), any())
      .def("new_game", &PythonEngine::new_game)
      .def("choose", &PythonEngine::choose)
      .def("analyze", &PythonEngine::analyze);
  module.def("rate", &rate, any(), any(), any(), any(), any(), any(), any());
  module.def("self_play", &self_play, any(), any(), any(), any(), any(), any(), any(), any());
}

}  // namespace tengen::python
