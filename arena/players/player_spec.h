// Parses a player as users name it: NAME[,KEY=VALUE...].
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
    Ladder,
    Uct,
    Greedy,
    Random,
    Perfect,
    Human,
    Gomocup,
    Connect6,
    Gtp,
  };

  // The whole specification, as it was written.
  std::string text{};
  // The text before the options.
  std::string name{};
  Kind kind = Kind::Net;
  // Absent for the shipped net, which depends on the game.
  std::optional<Net> net{};
  // The path of an external engine.
  std::string program{};
  Limits limits{};
  // The clock at the start of a game.
  std::optional<ClockReading> clock{};
  std::optional<int> threads{};
  // The memory for a net's search.
  std::optional<std::size_t> memory_bytes{};
  // Every option that was given, including those parsed above. The kind accepts all of these keys.
  std::map<std::string, std::string> options{};

  // The game that this player implies, if any.
  std::optional<Rules> game() const;
  // A player that does not search moves at once, whatever its limits.
  bool searches() const {
    return kind != Kind::Greedy && kind != Kind::Random && kind != Kind::Perfect;
  }
  // What tables and records call it: its `name=`, or else its text.
  const std::string& label() const;
};

inline constexpr double kMaxMilliseconds = 1e9;

// Loads the net, if the text names one. A path that exists may hold what looks like options.
PlayerSpec parse_player(std::string_view text);
// Like parse_player, but everything that looks like an option is taken as one.
PlayerSpec parse_player_and_options(std::string_view text);

// Returns `spec` with these options added or changed, and with a text that says so.
PlayerSpec with_options(const PlayerSpec& spec, const std::map<std::string, std::string>& options);

// Whether it has neither a limit nor a clock of its own.
inline bool takes_default_time(const PlayerSpec& spec) { return !spec.limits.any() && !spec.clock; }

// Whether the option's values are integers.
bool takes_whole_numbers(std::string_view key);

// Refuses a player with a clock, for a command that plays no whole game and so can keep none.
void refuse_clock(const PlayerSpec& spec, std::string_view command);

}  // namespace tengen
