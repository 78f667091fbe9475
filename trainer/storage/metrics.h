// One generation's line of metrics.jsonl.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "arena/rating.h"
#include "selfplay/batch_meter.h"

namespace tengen {

struct Metrics {
  int generation = 0;
  // These four are totals for the run so far.
  std::int64_t games = 0;
  std::int64_t positions = 0;
  double seconds = 0;
  double rating_seconds = 0;
  // The rest are of this generation.
  double selfplay_seconds = 0;
  double learning_seconds = 0;
  double policy_loss = 0;
  double value_loss = 0;
  int black_wins = 0;
  int white_wins = 0;
  int draws = 0;
  double mean_length = 0;
  std::optional<BatchLoad> load{};
  // These three are of a rated generation, as they stood then: its net's games, its lead over the
  // run's first net, and its place on the ladder.
  std::optional<Tally> rating_games{};
  std::optional<Rating> gain{};
  std::optional<Rating> rating{};

  int new_games() const { return black_wins + white_wins + draws; }
};

// One line, without a line end.
std::string to_json(const Metrics& metrics);
// The keys and values of that line, but for its version.
std::vector<std::pair<std::string, double>> figures_of(const Metrics& metrics);
// The same figures as a step of TensorBoard's, at the run's own time.
std::string to_event(const Metrics& metrics);
Metrics parse_metrics(std::string_view line);
// Nothing for a damaged line.
std::optional<Metrics> metrics_if_whole(std::string_view line);

// These two are far quicker than parsing, and so may be wrong about a damaged line.
int glance_at_generation(std::string_view line);
bool looks_rated(std::string_view line);

}  // namespace tengen
