// Everything that shapes a run. settings.cpp gives each value its key, range and help.
#pragma once

#include "model/plan/plan.h"
#include "selfplay/settings.h"
#include "trainer/config/growth_schedule.h"

namespace tengen {

struct LearnerSettings {
  int batch = 256;
  float rate = 0.015F;
  int rate_half_life = 400'000;
  float weight_decay = 0.005F;
  float reuse = 4.5F;
  float average_span = 0.06F;
  bool overlap = false;
};

struct ReplaySettings {
  float share = 0.3F;
  int most_positions = 400'000;
  int refill_generations = 8;
  float result_weight = 0.85F;
  float settled_weight = 0.1F;
  float optimism = 0.4F;
};

struct RatingSettings {
  int every = 0;
  int games = 200;
  int level = 9;
  int simulations = 100;
  // This is under a tenth, because stopping a rating takes a moment too.
  float time_share = 0.09F;
};

// The independent random streams that come from a run's seed.
enum class Stream : std::uint8_t { Weights, Games, Batches, Ratings, Growth, Distillation };

// Files are named by six digits.
inline constexpr int kMostGenerations = 999'999;

struct Config {
  Rules game;
  std::uint64_t seed = 1;
  int generations = 450;
  int keep_every = 10;
  int keep_games = 1000;
  bool tensorboard = false;
  int ramp_generations = 0;
  // The shape that the run begins with.
  NetShape net{.kind = NetKind::Pairs, .layers = 4};
  GrowthSchedule growth;
  SelfPlaySettings selfplay;
  ReplaySettings replay;
  LearnerSettings learner;
  RatingSettings rating;
};

}  // namespace tengen
