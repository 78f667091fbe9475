#include "trainer/metrics.h"

#include <nlohmann/json.hpp>

#include "support/error.h"

namespace tengen {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kMetricsVersion = 1;

template <class MaybeConstMetrics, class Visit>
void for_each_field(MaybeConstMetrics& metrics, Visit visit) {
  visit("generation", metrics.generation);
  visit("games", metrics.games);
  visit("positions", metrics.positions);
  visit("seconds", metrics.seconds);
  visit("policy_loss", metrics.policy_loss);
  visit("value_loss", metrics.value_loss);
  visit("black_wins", metrics.black_wins);
  visit("white_wins", metrics.white_wins);
  visit("draws", metrics.draws);
  visit("mean_length", metrics.mean_length);
  visit("selfplay_seconds", metrics.selfplay_seconds);
  visit("learning_seconds", metrics.learning_seconds);
  visit("rating_seconds", metrics.rating_seconds);
  if (metrics.load) {
    visit("batch_fullness", metrics.load->fullness);
    visit("search_waiting", metrics.load->search_waiting);
    visit("net_waiting", metrics.load->net_waiting);
  }
  if (!metrics.rating) return;
  visit("elo", metrics.rating->elo);
  visit("elo_low", metrics.rating->low);
  visit("elo_high", metrics.rating->high);
}

}  // namespace

std::string to_json(const Metrics& metrics) {
  Json line = {{"format_version", kMetricsVersion}};
  for_each_field(metrics, [&](const char* key, auto value) {
    if constexpr (std::is_floating_point_v<decltype(value)>) value = std::round(value * 1e4) / 1e4;
    line[key] = value;
  });
  return line.dump();
}

Metrics parse_metrics(std::string_view line) {
  try {
    const Json parsed = Json::parse(line);
    if (const std::int64_t version = parsed.at("format_version"); version > kMetricsVersion)
      throw NewerFormat(version, kMetricsVersion);
    Metrics metrics;
    if (parsed.contains("batch_fullness")) metrics.load.emplace();
    if (parsed.contains("elo")) metrics.rating.emplace();
    for_each_field(metrics, [&](const char* key, auto& value) { parsed.at(key).get_to(value); });
    return metrics;
  } catch (const Json::exception&) {
    throw InputError("it is not a line of metrics");
  }
}

}  // namespace tengen
