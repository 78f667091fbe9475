// Rates a run's net against the ladder, as often as its share of the run's time allows.
#pragma once

#include "arena/openings.h"
#include "model/net.h"
#include "trainer/config.h"
#include "trainer/hardware.h"
#include "trainer/metrics.h"

namespace tengen {

class Rater {
 public:
  Rater(const Config& config, Hardware hardware);

  // Adds a rating and its cost to `metrics`, if there is time for one. Enough is always saved up to
  // rate the `last` generation too.
  void rate_if_due(const Net& net, bool last, Metrics& metrics, const std::stop_token& stop);

 private:
  Rules rules_;
  RatingSettings settings_;
  Hardware hardware_;
  Openings openings_;
  // What a whole rating is expected to take.
  double cost_seconds_;
};

}  // namespace tengen
