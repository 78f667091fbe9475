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

// Games that stand or fall together, such as the two from one opening. Groups with the same
// `opening`, in any pairing, are one cluster: they count as one observation.
struct GameGroup {
  int games = 0;
  // For player `a`: 1 a win, 0.5 a draw.
  double points = 0;
  // The opening's `symmetric_hash`. If that is not known it is 0, and the group stands alone.
  std::uint64_t opening = 0;
};

// What an opening's two games may give, in either order.
inline constexpr std::array kPairResults = {"win_win",   "win_draw",  "win_loss",
                                            "draw_draw", "draw_loss", "loss_loss"};

// Counts are for `a`. Both are indices into the list of players.
struct Pairing {
  int a = 0;
  int b = 0;
  int wins = 0;
  int draws = 0;
  int losses = 0;
  std::vector<GameGroup> groups{};
  // These four are only for reports, and are neither stored nor merged.
  int distinct_games = 0;
  int distinct_openings = 0;
  int forfeits = 0;
  std::array<int, kPairResults.size()> pair_results{};

  int games() const { return wins + draws + losses; }
  double points() const { return wins + 0.5 * draws; }
  double score() const { return games() > 0 ? points() / games() : 0.5; }
};

// The pairing's groups, with all that share an opening added up.
std::vector<GameGroup> clusters_of(const Pairing& pairing);

// The lead in units of the spread between pairs of games, as Fishtest and fastchess give it. The
// games that a lead needs to show depend on this alone. It needs `pair_results`.
double normalized_elo(const Pairing& pairing);

// Adds each of `more` to the entry of `results` that has the same `a` and `b`, or to a new one.
void merge_results(std::vector<Pairing>& results, std::span<const Pairing> more);

int games_in(std::span<const Pairing> results);
// Of all of one player's games.
Tally tally_of(int player, std::span<const Pairing> results);

}  // namespace tengen
