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
    Ladder,
    Uct,
    Greedy,
    Random,
    Perfect,
    Human,
    Gomocup,
    Connect6,
  };

  // As it was written.
  std::string text{};
  // Without its options.
  std::string name{};
  Kind kind = Kind::Net;
  // Absent for the shipped net, which depends on the game.
  std::optional<Net> net{};
  // Of an outside engine.
  std::string program{};
  Limits limits{};
  // At the start of a game.
  std::optional<ClockReading> clock{};
  std::optional<int> threads{};
  // For a net's search.
  std::optional<std::size_t> memory_bytes{};
  // All that were given, those above too. Each is one that the kind knows.
  std::map<std::string, std::string> options{};

  // The game that this player implies, if any.
  std::optional<Rules> game() const;
  // Those that do not take no time, whatever their limits.
  bool searches() const {
    return kind != Kind::Greedy && kind != Kind::Random && kind != Kind::Perfect;
  }
  // What tables and records call it: its `name=`, or else its text.
  const std::string& label() const;
};

inline constexpr double kMaxMilliseconds = 1e9;

// Loads the net, if the text names one. A path that exists may hold what looks like options.
PlayerSpec parse_player(std::string_view text);
// Here all that looks like an option is one.
PlayerSpec parse_player_and_options(std::string_view text);

// `spec` with these options added or changed, and with a text that says so.
PlayerSpec with_options(const PlayerSpec& spec, const std::map<std::string, std::string>& options);

// Whether it has neither a limit nor a clock of its own.
inline bool takes_default_time(const PlayerSpec& spec) { return !spec.limits.any() && !spec.clock; }

bool takes_whole_numbers(std::string_view key);

// For a command that plays no game of its own, and so can keep no clock.
void refuse_clock(const PlayerSpec& spec, std::string_view command);

}  // namespace tengen
