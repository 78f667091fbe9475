// Builds the player that a specification names.
#pragma once

#include "arena/players/entrant.h"
#include "arena/players/player_spec.h"
#include "model/cpu/evaluators.h"
#include "model/shipped_nets.h"
#include "search/mcts/settings.h"

namespace tengen {

// What the program at hand provides for its players.
struct PlayerContext {
  std::function<EvaluatorFactory(const Net&)> prepare_net = [](const Net& net) {
    return cpu_evaluators(net);
  };
  // For a player that has no limit of its own.
  double default_milliseconds = 100;
  // For each player's search.
  std::size_t memory_bytes = std::size_t{256} << 20;
  // For a net that names none, unless it has a node limit: play with one of those is repeatable.
  int default_threads = 1;
  // Whether a net is to spend more on proofs than pays in a game.
  bool analyses = false;
  // What `net` is, in each game.
  std::function<Net(const Rules&)> usual_net = shipped_net;
};

// For a use other than playing. Anything but a net for this game, without options, is an
// InputError.
Net net_named(const PlayerSpec& spec, const Rules& rules);

// For each step under an opening rule, which a net takes for any other player.
Limits opening_limits(const PlayerSpec& spec, double default_milliseconds);

// How `net` searches when it plays to win.
SearchSettings playing_settings(const Net& net, const PlayerSpec& spec,
                                const PlayerContext& context);

// A player that cannot play `rules`, or has a bad option, is an InputError here and not later.
Entrant make_entrant(const PlayerSpec& spec, const Rules& rules, const PlayerContext& context);

// A net in its own game.
Entrant net_entrant(std::string name, Net net, const Limits& limits, const PlayerContext& context);
// From 1 to the game's top level.
Entrant ladder_entrant(int level, const Rules& rules);

}  // namespace tengen
