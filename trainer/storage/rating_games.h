// The games of a run's ratings, and their files. In these results a player is a net's generation,
// or minus a level of the ladder.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "arena/pairing.h"

namespace tengen {

inline bool is_level(int player) { return player < 0; }

// The games of one rating. `a` is always a net, and the later of two.
struct RatingGames {
  // The simulations that each net had for a turn.
  int simulations = 0;
  std::vector<Pairing> results;
};

std::string encode_rating_games(const RatingGames& games);
RatingGames decode_rating_games(std::string_view text);

// Merges the ratings that had these simulations. With other ones, a net is a different player.
std::vector<Pairing> results_with(int simulations, std::span<const RatingGames> ratings);

// A run's players and results, numbered from 0 as fits and pools need them.
class RatingField {
 public:
  enum class Scale : std::uint8_t {
    FirstNet,  // generation 0 is 0, and games against the ladder are left out
    Ladder,
  };

  // The field has the ladder or generation 0, the players of the results, and `others`.
  RatingField(Scale scale, std::span<const Pairing> results, std::span<const int> others = {});

  // The players are in rising order.
  const std::vector<int>& players() const { return players_; }
  bool has(int player) const;
  int index_of(int player) const;
  const std::vector<std::optional<double>>& fixed() const { return fixed_; }
  const std::vector<Pairing>& results() const { return results_; }

 private:
  std::vector<int> players_;
  std::vector<std::optional<double>> fixed_;
  std::vector<Pairing> results_;
};

}  // namespace tengen
