#include "trainer/metrics.h"

#include <nlohmann/json.hpp>

#include "support/text.h"

namespace tengen {
namespace {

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

// The library would cast any number, even one that does not fit.
template <class Number>
Number number_in(const nlohmann::json& line, const char* key) {
  constexpr auto kMost =
      static_cast<Number>(std::min<double>(1e15, std::numeric_limits<Number>::max()));
  const nlohmann::json& value = line.at(key);
  return at_place(key, [&] {
    if (!value.is_number()) throw InputError("it is not a number");
    return parse_number<Number>(value.dump(), -kMost, kMost);
  });
}

}  // namespace

std::string to_json(const Metrics& metrics) {
  nlohmann::ordered_json line = {{"format_version", kMetricsVersion}};
  for_each_field(metrics, [&](const char* key, auto value) {
    if constexpr (std::is_floating_point_v<decltype(value)>) value = std::round(value * 1e4) / 1e4;
    line[key] = value;
  });
  return line.dump();
}

Metrics parse_metrics(std::string_view line) {
  try {
    const auto parsed = nlohmann::json::parse(line);
    if (const int version = number_in<int>(parsed, "format_version"); version > kMetricsVersion)
      throw NewerFormat(version, kMetricsVersion);
    Metrics metrics;
    if (parsed.contains("batch_fullness")) metrics.load.emplace();
    if (parsed.contains("elo")) metrics.rating.emplace();
    for_each_field(metrics, [&]<class Number>(const char* key, Number& value) {
      value = number_in<Number>(parsed, key);
    });
    return metrics;
  } catch (const nlohmann::json::exception&) {
    throw InputError("it is not a line of metrics");
  }
}

}  // namespace tengen
