// Chooses the pairings of one rating of a run, round by round. Players are named as in RatingGames.
// Nothing here looks at a clock or a file.
#pragma once

#include <functional>

#include "arena/pool.h"
#include "trainer/config/config.h"
#include "trainer/storage/rating_games.h"

namespace tengen {

// Picks a few of the `available` generations, which are in rising order, at growing distances from
// `newest`. It prefers those that have results, since they are already connected to the rest.
std::vector<int> rating_opponents(int newest, std::span<const int> available,
                                  std::span<const Pairing> results);

class RatingPlan {
 public:
  // `earlier` are the results of all the ratings before.
  RatingPlan(const Config& config, int newest, std::vector<int> opponents,
             std::vector<Pairing> earlier);

  // The newest net, its opponents and the ladder's levels.
  std::vector<int> players() const;
  // Each pairing is for a pair of games. There are none once the newest net has had its
  // `rating.games`.
  std::vector<Opponents> next_round() const;
  void record(std::span<const Pairing> results);
  // The results of this rating alone.
  const std::vector<Pairing>& results() const { return results_; }

 private:
  std::vector<Opponents> among_nets(int count) const;
  std::vector<Opponents> against_first_net(int coming_pairs) const;
  std::vector<Opponents> against_ladder(int coming_pairs) const;
  std::vector<Opponents> choose(RatingField::Scale scale, PoolDesign design, int count) const;
  int games_where(const std::function<bool(const Pairing&)>& counts) const;
  double cost_against(int opponent) const;

  int games_;
  int simulations_;
  int newest_;
  // The newest and its opponents, in falling order.
  std::vector<int> nets_;
  std::vector<int> levels_;
  std::vector<Pairing> all_results_;
  std::vector<Pairing> results_;
};

}  // namespace tengen
