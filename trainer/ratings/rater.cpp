#include "trainer/ratings/rater.h"

#include <algorithm>
#include <ranges>

#include "arena/openings/random_openings.h"
#include "arena/players/roster.h"
#include "arena/tournament.h"
#include "support/alarm.h"
#include "trainer/learning/checkpoint_play.h"
#include "trainer/ratings/rating_plan.h"

namespace tengen {
namespace {

constexpr double kShortestRatingSeconds = 0.2;
// The rest of the time allowance is saved up, so that the last generation can be rated whenever it
// comes.
constexpr double kSpendableShare = 0.75;
// A full rating is due once the number of generations has grown by the first factor since the last
// rating. After the second factor, one of only kFewestTimedGames is due too.
constexpr double kGrowthForFullRating = 1.02;
constexpr double kGrowthForAnyRating = 1.25;
constexpr int kFewestTimedGames = 16;

}  // namespace

Rater::Rater(RunDirectory directory, const Config& config, std::shared_ptr<const Learner> learner,
             int threads, Notify notify)
    : directory_(std::move(directory)),
      config_(config),
      learner_(std::move(learner)),
      threads_(threads),
      notify_(std::move(notify)),
      results_(results_with(config.rating.simulations, intact_ratings(directory_, notify_))),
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
  const double full = seconds_per_game_.value_or(allowance) * settings.games;
  const double next_generation = 1.1 * (metrics.selfplay_seconds + metrics.learning_seconds);
  if (seconds_left < next_generation + std::min(allowance, full)) {
    // One more generation may fit after all. A rating of a few games would hide the better one
    // before it.
    if (allowance < closing_allowance_ / 2) return std::nullopt;
    return closing_allowance_ = allowance;
  }
  // Only a checkpoint that is kept can be a later one's opponent.
  if (generation % config_.keep_every != 0 && !is_early_net(generation, config_))
    return std::nullopt;
  const int last = curve_.points.empty() ? 0 : curve_.points.back().generation;
  const double needed = generation >= kGrowthForAnyRating * last
                            ? std::min(full, seconds_per_game_.value_or(0) * kFewestTimedGames)
                            : full;
  if (generation < kGrowthForFullRating * last || kSpendableShare * allowance < needed)
    return std::nullopt;
  return kSpendableShare * allowance;
}

Rater::Checkpoints Rater::load_opponents(int newest) const {
  std::map<int, std::filesystem::path> files;
  // Whether any other checkpoint is still there depends on where the run was last stopped.
  for (const int generation : directory_.nets().generations()) {
    if (generation % config_.keep_every == 0 || generation > newest - config_.keep_every)
      files[generation] = directory_.nets()[generation];
  }
  for (const int generation : directory_.early_nets().generations())
    files[generation] = directory_.early_nets()[generation];
  const auto generations = std::views::keys(files);
  Checkpoints nets;
  for (const int generation :
       rating_opponents(newest, std::vector(generations.begin(), generations.end()), results_)) {
    const auto fault = damage_in([&] {
      nets.emplace(generation, learner_->load_checkpoint(files[generation], config_.game));
    });
    if (fault) notify_(*fault + "; rating without this net");
  }
  return nets;
}

std::vector<Pairing> Rater::play(const std::shared_ptr<const ModelCheckpoint>& newest,
                                 int generation, const std::stop_token& stop) const {
  const Checkpoints nets = load_opponents(generation);
  const auto opponents = nets | std::views::keys | std::views::reverse;
  RatingPlan plan(config_, generation, {opponents.begin(), opponents.end()}, results_);
  const std::vector<int> players = plan.players();

  const std::uint64_t seed = derive_seed(config_.seed, Stream::Ratings, generation);
  Tournament tournament{
      .entrants = {}, .pairings = {}, .seed = seed, .threads = newest->games_at_once(threads_)};
  for (const int player : players) {
    tournament.entrants.push_back(
        is_level(player) ? ladder_entrant(-player, config_.game)
                         : checkpoint_entrant(player == generation ? newest : nets.at(player),
                                              config_.game, config_.rating.simulations));
  }
  const auto entrant_of = [&](int player) {
    return static_cast<int>(std::ranges::find(players, player) - players.begin());
  };
  Openings openings(random_openings(config_.game, seed, stop));
  MatchRunner runner(std::move(tournament), openings, stop);
  for (std::vector<Opponents> round;
       !runner.is_stopped() && !(round = plan.next_round()).empty();) {
    for (Opponents& pair : round) pair = {entrant_of(pair.first), entrant_of(pair.second)};
    std::vector<Pairing> results = runner.play_round(round);
    for (Pairing& pairing : results)
      std::tie(pairing.a, pairing.b) = std::pair(players[pairing.a], players[pairing.b]);
    plan.record(results);
  }
  return plan.results();
}

std::optional<RatingGames> Rater::rate_if_due(const std::shared_ptr<const ModelCheckpoint>& newest,
                                              Metrics& metrics, double seconds_left,
                                              const std::stop_token& stop) {
  const std::optional<double> allowed = seconds_for_rating(metrics, seconds_left);
  if (!allowed) return std::nullopt;
  const Stopwatch clock;
  const RatingGames games{config_.rating.simulations,
                          play(newest, metrics.generation, Alarm(*allowed, stop).token())};
  const Tally tally = tally_of(metrics.generation, games.results);
  const int played = tally.wins + tally.draws + tally.losses;
  const bool counts = played > 0 && !(must_rate(metrics.generation) && stop.stop_requested());
  if (counts) {
    merge_results(results_, games.results);
    curve_ = RatingCurve(results_);
    metrics.rating_games = tally;
    // A few games may not connect the net to either Elo scale.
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
