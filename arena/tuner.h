// Tunes some of a player's numeric options together, by games against itself.
#pragma once

#include "arena/players/roster.h"
#include "arena/spsa.h"
#include "arena/tournament.h"

namespace tengen {

struct TunedOption {
  std::string key;
  double low = 0;
  double high = 1;
  bool is_whole = false;

  // A place from 0 to 1 is on a scale of ratios if `low` is above 0, and otherwise of differences.
  std::string value_at(double place) const;
  double place_of(double value) const;
};

class Tuner {
 public:
  // Each of `ranges` is KEY=LOW..HIGH. One that the player cannot take is an InputError.
  Tuner(PlayerSpec player, std::span<const std::string> ranges, const Rules& rules,
        const PlayerContext& context);

  // Plays about `venue.games_per_pairing` games, from the first openings on. Of the venue it uses
  // only that, the seed and the threads.
  void tune(const Tournament& venue, Openings& openings, const std::stop_token& stop,
            const OnGame& on_game);

  // With the best values so far.
  PlayerSpec tuned() const;
  Entrant entrant(const PlayerSpec& spec) const { return make_entrant(spec, rules_, context_); }

 private:
  PlayerSpec player_at(std::span<const double> places) const;

  PlayerSpec player_;
  Rules rules_;
  PlayerContext context_;
  std::vector<TunedOption> options_;
  // Of each option.
  std::vector<double> places_;
};

}  // namespace tengen
