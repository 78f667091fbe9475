// A player as users name it: NAME[,KEY=VALUE...].
#pragma once

#include <map>
#include <optional>
#include <string>

#include "model/net.h"
#include "search/player.h"

namespace tengen {

struct PlayerSpec {
  enum class Kind : std::uint8_t {
    Net,
    AlphaBeta,
    Uct,
    Greedy,
    Random,
    Perfect,
    Human,
    Gomocup,
    Connect6,
  };

  // As it was written.
  std::string text;
  // Without its options.
  std::string name{};
  Kind kind = Kind::Net;
  // Absent for the shipped net, which depends on the game.
  std::optional<Net> net{};
  // Of an outside engine.
  std::string program{};
  Limits limits{};
  std::optional<int> threads{};
  // The keys that are particular to this kind. Each is one that the kind knows.
  std::map<std::string, std::string> options{};

  // The game that this player implies, if any.
  std::optional<Rules> game() const;
};

inline constexpr double kMaxMilliseconds = 1e9;

// Loads the net, if the text names one.
PlayerSpec parse_player(std::string_view text);

}  // namespace tengen
