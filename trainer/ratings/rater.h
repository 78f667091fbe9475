// Rates a run's newest net when that is due, by games against its earlier nets and the ladder.
#pragma once

#include <map>

#include "trainer/hardware/hardware.h"
#include "trainer/ratings/rating_curve.h"
#include "trainer/storage/recovery.h"

namespace tengen {

class Rater {
 public:
  // Takes up the results that the run has stored.
  Rater(RunDirectory directory, const Config& config, Hardware hardware, Notify notify);

  // Whether `rating.every` asks for it. Such a rating counts only if it is whole, so that it is the
  // same on any machine.
  bool must_rate(int generation) const;
  const RatingCurve& curve() const { return curve_; }

  // If a rating is due, plays it, and adds its figures and its cost to `state.metrics`. Training
  // ends in `seconds_left`, which is 0 after the last generation.
  std::optional<RatingGames> rate_if_due(RunState& state, double seconds_left,
                                         const std::stop_token& stop);

 private:
  // What a rating may take now; nothing unless one is due.
  std::optional<double> seconds_for_rating(const Metrics& metrics, double seconds_left);
  std::map<int, Net> load_opponents(int newest) const;
  std::vector<Pairing> play(const Net& newest, const std::stop_token& stop) const;

  RunDirectory directory_;
  Config config_;
  Hardware hardware_;
  Notify notify_;
  // Of all ratings so far.
  std::vector<Pairing> results_;
  RatingCurve curve_;
  // Of the last rating in this call, for each game of its newest net.
  std::optional<double> seconds_per_game_;
  // Of a rating that was meant to be this call's last.
  double closing_allowance_ = 0;
};

}  // namespace tengen
