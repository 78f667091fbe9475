#include "trainer/storage/metrics.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "support/json_number.h"
#include "trainer/storage/tensorboard.h"

namespace tengen {
namespace {

constexpr int kMetricsVersion = 1;
constexpr double kLargestFigure = 1e15;
constexpr std::string_view kLossSuffix = "_loss";
constexpr std::size_t kMostHeads = 64;

template <class MaybeConstMetrics, class Visit>
void for_each_field(MaybeConstMetrics& metrics, Visit visit) {
  visit("generation", metrics.generation);
  visit("games", metrics.games);
  visit("positions", metrics.positions);
  visit("seconds", metrics.seconds);
  for (auto& [head, loss] : metrics.losses) visit(head + std::string(kLossSuffix), loss);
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
  if (!metrics.rating_games) return;
  visit("rating_wins", metrics.rating_games->wins);
  visit("rating_draws", metrics.rating_games->draws);
  visit("rating_losses", metrics.rating_games->losses);
}

template <class Number>
Number rounded_figure(Number value) {
  if constexpr (std::is_floating_point_v<Number>) return std::round(value * 1e4) / 1e4;
  return value;
}

// Visits the ratings too.
void for_each_rounded(const Metrics& metrics, auto visit) {
  const auto round = [&](const std::string& key, auto value) { visit(key, rounded_figure(value)); };
  for_each_field(metrics, round);
  if (metrics.gain) for_each_figure(*metrics.gain, "self_elo", round);
  if (metrics.rating) for_each_figure(*metrics.rating, "elo", round);
}

template <class Number>
Number number_in(const nlohmann::json& line, const std::string& key) {
  constexpr auto kMost =
      static_cast<Number>(std::min<double>(kLargestFigure, std::numeric_limits<Number>::max()));
  return number_at(line, key, -kMost, kMost);
}

std::optional<Rating> rating_in(const nlohmann::json& line, const std::string& name) {
  if (!line.contains(name)) return std::nullopt;
  Rating rating{number_in<double>(line, name), number_in<double>(line, name + "_low"),
                number_in<double>(line, name + "_high")};
  rating.is_lead = name == "self_elo";
  if (line.contains(name + "_over")) rating.bound = Bound::Over;
  if (line.contains(name + "_under")) rating.bound = Bound::Under;
  return rating;
}

// Returns the heads that have a loss in the line, in the line's order.
Losses heads_in(const nlohmann::json& parsed, std::string_view line) {
  Losses losses;
  for (const auto& item : parsed.items()) {
    const std::string& key = item.key();
    if (key.ends_with(kLossSuffix))
      losses.push_back({key.substr(0, key.size() - kLossSuffix.size()), 0});
  }
  check_heads(losses);
  std::ranges::sort(losses, {}, [&](const HeadLoss& entry) {
    return line.find('"' + entry.head + std::string(kLossSuffix) + '"');
  });
  return losses;
}

}  // namespace

std::optional<double> Metrics::loss_of(std::string_view head) const {
  const auto found = std::ranges::find(losses, head, &HeadLoss::head);
  return found == losses.end() ? std::nullopt : std::optional(found->loss);
}

bool Metrics::has_sane_losses() const {
  return std::ranges::all_of(
      losses, [](const HeadLoss& entry) { return std::abs(entry.loss) <= kLargestFigure; });
}

void check_heads(const Losses& losses) {
  if (losses.size() > kMostHeads) throw InputError("the limit is {} heads", kMostHeads);
  for (const auto& [head, loss] : losses) {
    if (head.empty() || std::ranges::count(losses, head, &HeadLoss::head) > 1 ||
        head.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != std::string::npos) {
      throw InputError(
          "the head {} needs a name of its own, of lower-case letters, digits and underscores",
          quote(head));
    }
  }
}

std::string losses_text(const Metrics& metrics, std::string_view separator) {
  std::vector<std::string> parts;
  parts.reserve(metrics.losses.size());
  for (const auto& [head, loss] : metrics.losses)
    parts.push_back(fmt::format("{} {:.3f}", head, loss));
  return fmt::format("{}", fmt::join(parts, separator));
}

std::string to_json(const Metrics& metrics) {
  nlohmann::ordered_json line = {{"format_version", kMetricsVersion}};
  for_each_rounded(metrics, [&](const std::string& key, auto value) { line[key] = value; });
  return line.dump();
}

std::vector<std::pair<std::string, double>> figures_of(const Metrics& metrics) {
  std::vector<std::pair<std::string, double>> figures;
  for_each_rounded(metrics, [&](const std::string& key, auto value) {
    if (std::isfinite(value)) figures.emplace_back(key, value);
  });
  return figures;
}

std::string to_event(const Metrics& metrics) {
  std::vector<std::pair<std::string, double>> scalars = figures_of(metrics);
  std::erase_if(scalars, [](const auto& scalar) { return scalar.first == "generation"; });
  return scalars_event(metrics.generation, rounded_figure(metrics.seconds), scalars);
}

Metrics parse_metrics(std::string_view line) {
  try {
    const auto parsed = nlohmann::json::parse(line);
    check_format_version(parsed, kMetricsVersion);
    Metrics metrics{.losses = heads_in(parsed, line),
                    .gain = rating_in(parsed, "self_elo"),
                    .rating = rating_in(parsed, "elo")};
    if (parsed.contains("batch_fullness")) metrics.load.emplace();
    if (parsed.contains("rating_wins")) metrics.rating_games.emplace();
    for_each_field(metrics, [&]<class Number>(const std::string& key, Number& value) {
      value = number_in<Number>(parsed, key);
    });
    return metrics;
  } catch (const nlohmann::json::exception&) {
    throw InputError("it is not a line of metrics");
  }
}

std::optional<Metrics> try_parse_metrics(std::string_view line) {
  try {
    return parse_metrics(line);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

int peek_generation(std::string_view line) {
  constexpr std::string_view kKey = "\"generation\"";
  const std::size_t colon = line.find(':', line.find(kKey));
  if (colon == std::string_view::npos) return 0;
  line.remove_prefix(colon + 1);
  return to_number<int>(line.substr(0, line.find_first_of(",}"))).value_or(0);
}

bool peek_is_rated(std::string_view line) { return line.find("elo\"") != std::string_view::npos; }

}  // namespace tengen
