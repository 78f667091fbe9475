// Tunes some of a player's numeric options together, by SPSA in games against itself.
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

  // A coordinate from 0 to 1 maps to the range logarithmically if `low` is above 0, else linearly.
  std::string value_at(double coordinate) const;
  double coordinate_of(double value) const;
};

class Tuner {
 public:
  // Each of `ranges` is KEY=LOW..HIGH. One that the player cannot take is an InputError.
  Tuner(PlayerSpec player, std::span<const std::string> ranges, const Rules& rules,
        const PlayerContext& context);

  // Plays about `match.games_per_pairing` games, from the first opening on. Besides that it reads
  // only the match's seed and threads.
  void tune(const Tournament& match, Openings& openings, const std::stop_token& stop,
            const OnGame& on_game);

  // The player with the best values so far.
  PlayerSpec tuned() const;
  Entrant entrant(const PlayerSpec& spec) const { return make_entrant(spec, rules_, context_); }

 private:
  PlayerSpec player_at(std::span<const double> coordinates) const;

  PlayerSpec player_;
  Rules rules_;
  PlayerContext context_;
  std::vector<TunedOption> options_;
  // Each option has a coordinate from 0 to 1.
  std::vector<double> coordinates_;
};

}  // namespace tengen
