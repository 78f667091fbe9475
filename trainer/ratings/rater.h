// Rates a run's newest net when that is due, by games against its earlier nets and the ladder.
#pragma once

#include <map>

#include "trainer/learning/learner.h"
#include "trainer/ratings/rating_curve.h"
#include "trainer/storage/recovery.h"

namespace tengen {

class Rater {
 public:
  // Loads the results that the run has stored. The learner reads the earlier checkpoints.
  Rater(RunDirectory directory, const Config& config, std::shared_ptr<const Learner> learner,
        int threads, Notify notify);

  // Whether `rating.every` asks for a rating. Such a rating counts only if it is complete, so that
  // it is the same on any machine.
  bool must_rate(int generation) const;
  const RatingCurve& curve() const { return curve_; }

  // If a rating is due, plays it, and adds its figures and its cost to `metrics`. Training ends in
  // `seconds_left`, which is 0 after the last generation.
  std::optional<RatingGames> rate_if_due(const std::shared_ptr<const ModelCheckpoint>& newest,
                                         Metrics& metrics, double seconds_left,
                                         const std::stop_token& stop);

 private:
  using Checkpoints = std::map<int, std::shared_ptr<const ModelCheckpoint>>;

  // Returns the time that a rating may take now, or nothing unless one is due.
  std::optional<double> seconds_for_rating(const Metrics& metrics, double seconds_left);
  Checkpoints load_opponents(int newest) const;
  std::vector<Pairing> play(const std::shared_ptr<const ModelCheckpoint>& newest, int generation,
                            const std::stop_token& stop) const;

  RunDirectory directory_;
  Config config_;
  std::shared_ptr<const Learner> learner_;
  int threads_;
  Notify notify_;
  // The results of all ratings so far.
  std::vector<Pairing> results_;
  RatingCurve curve_;
  // The time that this call's last rating took, for each game of its newest net.
  std::optional<double> seconds_per_game_;
  // The time allowed to a rating that was meant to be this call's last.
  double closing_allowance_ = 0;
};

}  // namespace tengen
