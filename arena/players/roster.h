// Builds the player that a specification names.
#pragma once

#include "arena/players/entrant.h"
#include "arena/players/player_spec.h"
#include "model/cpu/evaluators.h"
#include "model/shipped_nets.h"
#include "search/mcts/settings.h"

namespace tengen {

// What the calling program provides for its players.
struct PlayerContext {
  std::function<EvaluatorFactory(const Net&, Precision)> prepare_net =
      [](const Net& net, Precision precision) { return cpu_evaluators(net, 1, precision); };
  // The time per turn of a player that has no limit of its own.
  double default_milliseconds = 100;
  // The memory for each player's search.
  std::size_t memory_bytes = std::size_t{256} << 20;
  // The threads of a net without threads= or nodes=. With a node limit, play must be reproducible.
  int default_threads = 1;
  // In analysis mode a net spends more on proofs than would pay off in a game.
  bool analyses = false;
  // The net that the name `net` stands for in each game.
  std::function<Net(const Rules&)> default_net = shipped_net;
};

// The net with which a player of the kind `Net` plays `rules`.
Net net_of(const PlayerSpec& spec, const Rules& rules, const PlayerContext& context = {});

// Returns the net itself, for uses other than playing. Anything but a net for this game, without
// options, is an InputError.
Net net_named(const PlayerSpec& spec, const Rules& rules);

// The limits for each step under an opening rule. A net takes those steps for every kind of player.
Limits opening_limits(const PlayerSpec& spec, double default_milliseconds);

// The search settings of `net` in competitive play, as opposed to self-play.
SearchSettings playing_settings(const Net& net, const PlayerSpec& spec,
                                const PlayerContext& context);

// A player that cannot play `rules`, or has a bad option, is an InputError here and not later.
Entrant make_entrant(const PlayerSpec& spec, const Rules& rules, const PlayerContext& context);

// The net plays the game that it was trained for.
Entrant net_entrant(std::string name, Net net, const Limits& limits, const PlayerContext& context);
// `level` is from 1 to the game's top level.
Entrant ladder_entrant(int level, const Rules& rules);

}  // namespace tengen
