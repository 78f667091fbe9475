// One generation's line of metrics.jsonl.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "arena/rating.h"
#include "model/plan/heads.h"
#include "selfplay/batch_meter.h"

namespace tengen {

struct Metrics {
  int generation = 0;
  // The games, positions and times in this group are totals for the run so far.
  std::int64_t games = 0;
  std::int64_t positions = 0;
  double seconds = 0;
  double rating_seconds = 0;
  // All other figures are for this generation alone.
  double selfplay_seconds = 0;
  double learning_seconds = 0;
  // Each head's loss is stored as HEAD_loss.
  Losses losses = {{"policy", 0}, {"value", 0}};
  int black_wins = 0;
  int white_wins = 0;
  int draws = 0;
  double mean_length = 0;
  std::optional<BatchLoad> load{};
  // A rated generation has the following as they stood then: its net's games, its lead over the
  // run's first net, and its place on the ladder.
  std::optional<Tally> rating_games{};
  std::optional<Rating> gain{};
  std::optional<Rating> rating{};

  int new_games() const { return black_wins + white_wins + draws; }
  std::optional<double> loss_of(std::string_view head) const;
  // Whether every loss is finite, and small enough to be read back.
  bool has_sane_losses() const;
};

// Throws an InputError unless the heads' names are distinct, and fit to be keys and column names.
void check_heads(const Losses& losses);
// An example is "policy 2.104, value 0.613".
std::string losses_text(const Metrics& metrics, std::string_view separator);

// Returns one line, without a line end.
std::string to_json(const Metrics& metrics);
// Returns the keys and values of that line, except for its version.
std::vector<std::pair<std::string, double>> figures_of(const Metrics& metrics);
// Returns the same figures as a TensorBoard event, stamped with the run's training time.
std::string to_event(const Metrics& metrics);
Metrics parse_metrics(std::string_view line);
// Returns nothing for a damaged line.
std::optional<Metrics> try_parse_metrics(std::string_view line);

// Peeking is far quicker than parsing, but may be wrong about a damaged line.
int peek_generation(std::string_view line);
bool peek_is_rated(std::string_view line);

}  // namespace tengen
