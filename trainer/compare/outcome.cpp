#include "trainer/compare/outcome.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "arena/pool.h"
#include "support/text.h"

namespace tengen {
namespace {

class VariantFit {
 public:
  VariantFit(int variants, int seeds, std::span<const Pairing> results)
      : variants_(variants), seeds_(seeds), fit_(open_pool(variants * seeds).fixed, results) {
    for (int run = 0; run < variants * seeds; ++run) elo_.push_back(fit_.rating(run).elo);
    best_ =
        std::ranges::max(std::views::iota(0, variants), {}, [&](int each) { return mean(each); });
    best_run_ = std::ranges::max(runs_of(best_), {}, [&](int run) { return elo_[run]; });
    for (int variant = 0; variant < variants; ++variant) {
      pooled_spread_ += spread(variant) / variants;
      bounds_.push_back(Bound::None);
      for (const int run : runs_of(variant)) {
        if (variant != best_) bounds_.back() = std::max(bounds_.back(), bound_of(run));
      }
    }
    for (int variant = 0; variant < variants; ++variant) {
      const std::optional<double> least = least_over_others(
          variant, [&](int other) { return variance_between(variant, other) / 2; });
      halves_.push_back(least.value_or(0));
    }
  }

  VariantRating rate(int variant) const {
    double margin = kZ95 * std::sqrt(sampling_variance(variant));
    // The spread between runs includes the games' sampling error, but few seeds may hide either.
    if (seeds_ > 1) margin = std::max(margin, margin_by_seeds(variant));
    const double elo = mean(variant) - mean(best_);
    VariantRating rating{{elo, elo - margin, elo + margin, bounds_[variant]}, {}};
    for (const int run : runs_of(variant)) {
      const Rating lead = fit_.lead(run, best_run_);
      const double shift = elo_[best_run_] - mean(best_);
      rating.runs.push_back({lead.elo + shift, lead.low + shift, lead.high + shift, bound_of(run)});
    }
    return rating;
  }

 private:
  std::ranges::iota_view<int, int> runs_of(int variant) const {
    return std::views::iota(variant * seeds_, (variant + 1) * seeds_);
  }
  Bound bound_of(int run) const { return fit_.lead(run, best_run_).bound; }

  double mean(int variant) const {
    double sum = 0;
    for (const int run : runs_of(variant)) sum += elo_[run];
    return sum / seeds_;
  }
  // The variance between the variant's runs.
  double spread(int variant) const {
    double sum = 0;
    for (const int run : runs_of(variant)) sum += std::pow(elo_[run] - mean(variant), 2);
    return sum / std::max(seeds_ - 1, 1);
  }

  // A few seeds say little about their variance, so it is pooled over all variants, unless that
  // widens the variant's interval: one erratic variant must not blur the others.
  double margin_by_seeds(int variant) const {
    const double own = spread(variant);
    return std::min(
        student_95(seeds_ - 1) * std::sqrt(own / seeds_),
        student_95(variants_ * (seeds_ - 1)) * std::sqrt(std::max(own, pooled_spread_) / seeds_));
  }

  double variance_between(int variant, int other) const {
    std::vector<double> weights(elo_.size());
    for (const int run : runs_of(variant)) weights[run] += 1.0 / seeds_;
    for (const int run : runs_of(other)) weights[run] -= 1.0 / seeds_;
    return fit_.variance(weights);
  }

  // Returns the minimum over the other variants whose ratings are not mere bounds.
  std::optional<double> least_over_others(int variant, const auto& measure) const {
    std::optional<double> least;
    for (int other = 0; other < variants_; ++other) {
      if (other == variant || bounds_[other] != Bound::None) continue;
      const double value = measure(other);
      least = std::min(least.value_or(value), value);
    }
    return least;
  }

  // Games measure only differences. This is one variant's part of their variances, a simple form of
  // the quasi-variances of Firth and de Menezes (2004).
  double sampling_variance(int variant) const {
    if (bounds_[variant] != Bound::None) return variance_between(variant, best_);
    return least_over_others(
               variant,
               [&](int other) { return variance_between(variant, other) - halves_[other]; })
        .value_or(0);
  }

  int variants_;
  int seeds_;
  RatingFit fit_;
  std::vector<double> elo_;
  int best_ = 0;
  int best_run_ = 0;
  double pooled_spread_ = 0;
  // Each variant has an entry here and in `halves_`.
  std::vector<Bound> bounds_;
  // Half the variance of the distance to the variant that is known best from it.
  std::vector<double> halves_;
};

// The parts of a player's name in a Comparison: RUN@GENERATION,IDENTITY.
struct PoolPlayer {
  explicit PoolPlayer(std::string_view name) : run(name.substr(0, name.rfind('@'))) {
    const std::string_view rest = name.substr(std::min(run.size() + 1, name.size()));
    generation = parse_number(rest.substr(0, rest.find(',')), 0, INT32_MAX);
    if (rest.find(kNetMark) != std::string_view::npos) identity = rest.substr(rest.find(','));
  }

  std::string_view run;
  int generation = 0;
  // The identity is empty in a file of version 1.
  std::string_view identity;
};

// The variants are stored before their runs train, so the pool may still be that of other ones.
bool has_pool(const Comparison& comparison, std::span<const PoolPlayer> players) {
  std::vector<std::string_view> runs;
  for (const Variant& variant : comparison.variants) {
    if (variant.runs.size() != comparison.variants.front().runs.size()) return false;
    runs.insert(runs.end(), variant.runs.begin(), variant.runs.end());
  }
  return !comparison.results.empty() && std::ranges::equal(runs, players, {}, {}, &PoolPlayer::run);
}

}  // namespace

std::vector<VariantRating> rate_variants(int variants, int seeds,
                                         std::span<const Pairing> results) {
  const VariantFit fit(variants, seeds, results);
  std::vector<VariantRating> ratings(variants);
  for (int variant = 0; variant < variants; ++variant) ratings[variant] = fit.rate(variant);
  return ratings;
}

std::vector<OutcomeRow> outcome_of(const Comparison& comparison) {
  const std::vector<PoolPlayer> players(comparison.players.begin(), comparison.players.end());
  if (!has_pool(comparison, players)) return {};
  const int variants = static_cast<int>(comparison.variants.size());
  const int seeds = static_cast<int>(players.size()) / variants;
  const auto runs_of = [&](std::size_t variant) {
    return std::span(players).subspan(variant * seeds, seeds);
  };
  const auto is_same_net = [](const PoolPlayer& one, const PoolPlayer& other) {
    return !one.identity.empty() && one.identity == other.identity;
  };
  std::vector<OutcomeRow> rows;
  for (const VariantRating& rating : rate_variants(variants, seeds, comparison.results)) {
    const std::size_t index = rows.size();
    OutcomeRow& row = rows.emplace_back(OutcomeRow{comparison.variants[index], rating});
    for (const PoolPlayer& player : runs_of(index)) row.generations += player.generation;
    row.generations /= seeds;
    for (std::size_t other = 0; other < index && row.same_as.empty(); ++other) {
      if (std::ranges::equal(runs_of(index), runs_of(other), is_same_net))
        row.same_as = comparison.variants[other].label();
    }
  }
  return rows;
}

}  // namespace tengen
