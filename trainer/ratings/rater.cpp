#include "trainer/ratings/rater.h"

#include <algorithm>
#include <ranges>

#include "arena/openings/random_openings.h"
#include "arena/players/roster.h"
#include "arena/tournament.h"
#include "support/alarm.h"
#include "support/error.h"
#include "trainer/ratings/rating_plan.h"

namespace tengen {
namespace {

constexpr double kShortestRatingSeconds = 0.2;
// The rest is saved up, so that the last generation can be rated whenever it comes.
constexpr double kSpendableShare = 0.75;
// A whole rating is due once the run has grown by the first factor. Once it has by the second, so
// is one of only kFewestTimedGames.
constexpr double kGrowthForWholeRating = 1.02;
constexpr double kGrowthForAnyRating = 1.25;
constexpr int kFewestTimedGames = 16;

}  // namespace

Rater::Rater(RunDirectory directory, const Config& config, Hardware hardware, Notify notify)
    : directory_(std::move(directory)),
      config_(config),
      hardware_(std::move(hardware)),
      notify_(std::move(notify)),
      results_(results_with(config.rating.simulations, whole_ratings(directory_, notify_))),
      curve_(results_) {}

bool Rater::must_rate(int generation) const {
  const RatingSettings& settings = config_.rating;
  return settings.games > 0 && settings.every > 0 && generation % settings.every == 0;
}

std::optional<double> Rater::seconds_for_rating(const Metrics& metrics, double seconds_left) {
  const RatingSettings& settings = config_.rating;
  const int generation = metrics.generation;
  if (must_rate(generation)) return kNoTimeLimit;
  if (settings.games == 0 || settings.every > 0) return std::nullopt;

  const double allowance = settings.time_share * metrics.seconds - metrics.rating_seconds;
  if (allowance < kShortestRatingSeconds) return std::nullopt;
  const double whole = seconds_per_game_.value_or(allowance) * settings.games;
  const double next_generation = 1.1 * (metrics.selfplay_seconds + metrics.learning_seconds);
  if (seconds_left < next_generation + std::min(allowance, whole)) {
    // One more generation may fit after all. A few games of it would hide the rating before.
    if (allowance < closing_allowance_ / 2) return std::nullopt;
    return closing_allowance_ = allowance;
  }
  // Only a net that stays can be a later one's opponent.
  if (generation % config_.keep_every != 0 && !is_stepping_stone(generation, config_))
    return std::nullopt;
  const int last = curve_.points.empty() ? 0 : curve_.points.back().generation;
  const double needed = generation >= kGrowthForAnyRating * last
                            ? std::min(whole, seconds_per_game_.value_or(0) * kFewestTimedGames)
                            : whole;
  if (generation < kGrowthForWholeRating * last || kSpendableShare * allowance < needed)
    return std::nullopt;
  return kSpendableShare * allowance;
}

std::map<int, Net> Rater::load_opponents(int newest) const {
  std::map<int, std::filesystem::path> files;
  // Other nets may still be there or not, by where the run was last stopped.
  for (const int generation : directory_.nets().generations()) {
    if (generation % config_.keep_every == 0 || generation > newest - config_.keep_every)
      files[generation] = directory_.nets()[generation];
  }
  for (const int generation : directory_.stepping_stones().generations())
    files[generation] = directory_.stepping_stones()[generation];
  const auto generations = std::views::keys(files);
  std::map<int, Net> nets;
  for (const int generation :
       rating_opponents(newest, std::vector(generations.begin(), generations.end()), results_)) {
    const auto fault = damage_in([&] {
      Net net = load_net(files[generation]);
      at_place(files[generation].string(), [&] { check_plays(net, config_.game); });
      net.rules = config_.game;
      nets.emplace(generation, std::move(net));
    });
    if (fault) notify_(*fault + "; rating without this net");
  }
  return nets;
}

std::vector<Pairing> Rater::play(const Net& newest, const std::stop_token& stop) const {
  const std::map<int, Net> nets = load_opponents(newest.generation);
  const auto opponents = nets | std::views::keys | std::views::reverse;
  RatingPlan plan(config_, newest.generation, {opponents.begin(), opponents.end()}, results_);
  const std::vector<int> players = plan.players();

  const PlayerContext context = player_context_on(hardware_);
  const std::uint64_t seed = derive_seed(config_.seed, Stream::Ratings, newest.generation);
  Tournament tournament{.entrants = {}, .pairings = {}, .seed = seed, .threads = hardware_.threads};
  for (const int player : players) {
    tournament.entrants.push_back(
        is_level(player)
            ? ladder_entrant(-player, config_.game)
            : net_entrant("net", player == newest.generation ? newest : nets.at(player),
                          {.nodes = config_.rating.simulations}, context));
  }
  const auto seat_of = [&](int player) {
    return static_cast<int>(std::ranges::find(players, player) - players.begin());
  };
  Openings openings(random_openings(config_.game, seed));
  Hall hall(std::move(tournament), openings, stop);
  for (std::vector<Opponents> round; !hall.is_stopped() && !(round = plan.next_round()).empty();) {
    for (Opponents& pair : round) pair = {seat_of(pair.first), seat_of(pair.second)};
    std::vector<Pairing> results = hall.play_round(round);
    for (Pairing& pairing : results)
      std::tie(pairing.a, pairing.b) = std::pair(players[pairing.a], players[pairing.b]);
    plan.record(results);
  }
  return plan.results();
}

std::optional<RatingGames> Rater::rate_if_due(RunState& state, double seconds_left,
                                              const std::stop_token& stop) {
  Metrics& metrics = state.metrics;
  const std::optional<double> allowed = seconds_for_rating(metrics, seconds_left);
  if (!allowed) return std::nullopt;
  const Stopwatch clock;
  const RatingGames games{config_.rating.simulations,
                          play(state.published_net(), Alarm(*allowed, stop).token())};
  const Tally tally = tally_of(metrics.generation, games.results);
  const int played = tally.wins + tally.draws + tally.losses;
  const bool counts = played > 0 && !(must_rate(metrics.generation) && stop.stop_requested());
  if (counts) {
    merge_results(results_, games.results);
    curve_ = RatingCurve(results_);
    metrics.rating_games = tally;
    // A few games may not tie it to either scale.
    const auto point =
        std::ranges::find(curve_.points, metrics.generation, &CurvePoint::generation);
    if (point != curve_.points.end())
      std::tie(metrics.gain, metrics.rating) = std::tie(point->gain, point->elo);
  }
  const double seconds = clock.seconds();
  metrics.rating_seconds += seconds;
  metrics.seconds += seconds;
  seconds_per_game_ = seconds / std::max(played, 1);
  return counts ? std::optional(games) : std::nullopt;
}

}  // namespace tengen
