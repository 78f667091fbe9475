// The library's long calls in Tengen's own types, which can hold any game and any net. The
// installed headers and the Python module both wrap these.
#pragma once

#include "arena/players/roster.h"
#include "bindings/cpp/tengen/engine.h"

namespace tengen {

// A player that is kept between calls, and made again when the game or the purpose changes.
class KeptPlayer {
 public:
  explicit KeptPlayer(PlayerSpec spec);

  void new_game(std::uint64_t seed);
  Point choose(const Position& position, double milliseconds, const std::stop_token& stop);
  std::string analyze(const Position& position, const v1::AnalysisSettings& settings,
                      const std::stop_token& stop);

 private:
  void prepare(const Rules& rules, bool analyses);
  Limits limits(double milliseconds) const;

  PlayerSpec spec_;
  std::uint64_t seed_ = 1;
  std::pair<Rules, bool> made_for_;
  std::unique_ptr<Player> player_;
};

// A player in the user's code, who is asked for one move at a time.
struct Guest {
  std::function<void(std::uint64_t seed)> new_game;
  // A Forfeit, like an illegal move, loses the game.
  std::function<Point(const Position&, double milliseconds)> choose;
};
Entrant guest_entrant(std::function<Guest()> make_guest, double milliseconds);

// The other arguments take the place of the settings' `game` and `opponent`.
v1::Rating rate_entrant(const Entrant& entrant, const Rules& rules,
                        const std::optional<PlayerSpec>& opponent,
                        const v1::MatchSettings& settings, const std::stop_token& stop);

// The other arguments take the place of the settings' `net` and `game`. A user's net gets up to
// `batch` positions at once.
v1::Examples play_examples(const PlayerSpec& spec, const std::optional<Rules>& game,
                           const v1::ExampleSettings& settings, const std::stop_token& stop,
                           int batch = 1);

}  // namespace tengen
