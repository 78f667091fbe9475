// The results between two players.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace tengen {

struct Tally {
  int wins = 0;
  int draws = 0;
  int losses = 0;

  // `value` is 1 for a win, 0 for a draw and -1 for a loss.
  void add(int value) { ++(value > 0 ? wins : value < 0 ? losses : draws); }
  bool operator==(const Tally&) const = default;
};

// Correlated games, such as the pair from one opening. Groups with the same `opening`, in any
// pairing, are one cluster, and count as one observation.
struct GameGroup {
  int games = 0;
  // The points of player `a`: 1 for a win, and 0.5 for a draw.
  double points = 0;
  // The opening's `symmetric_hash`. If that is not known it is 0, and the group stands alone.
  std::uint64_t opening = 0;
};

// The pentanomial outcomes of a game pair, with the middle one split into win-loss and draw-draw.
inline constexpr std::array kPairResults = {"win_win",   "win_draw",  "win_loss",
                                            "draw_draw", "draw_loss", "loss_loss"};

// The counts are for `a`. Both `a` and `b` are indices into the list of players.
struct Pairing {
  int a = 0;
  int b = 0;
  int wins = 0;
  int draws = 0;
  int losses = 0;
  std::vector<GameGroup> groups{};
  // The remaining members are only for reports, and are neither stored nor merged.
  int distinct_games = 0;
  int distinct_openings = 0;
  int forfeits = 0;
  std::array<int, kPairResults.size()> pentanomial{};

  int games() const { return wins + draws + losses; }
  double points() const { return wins + 0.5 * draws; }
  double score() const { return games() > 0 ? points() / games() : 0.5; }
};

// The pairing's groups, with all that share an opening added up.
std::vector<GameGroup> clusters_of(const Pairing& pairing);

// Normalized Elo, as in Fishtest and fastchess: the lead in units of the pentanomial standard
// deviation. It alone decides how many games a lead needs to show. It reads `pentanomial`.
double normalized_elo(const Pairing& pairing);

// Adds each of `more` to the entry of `results` that has the same `a` and `b`, or to a new one.
void merge_results(std::vector<Pairing>& results, std::span<const Pairing> more);

int games_in(std::span<const Pairing> results);
// Adds up all of one player's games.
Tally tally_of(int player, std::span<const Pairing> results);

}  // namespace tengen
