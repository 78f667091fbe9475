#include "selfplay/selfplay_game.h"

#include <algorithm>
#include <cmath>

#include "game/random_opening.h"
#include "search/mcts/prefetch.h"
#include "selfplay/targets.h"

namespace tengen {
namespace {

// Smaller probabilities are left out of the record.
constexpr float kMinShare = 0.002F;

SearchSettings search_settings(const SelfPlaySettings& settings) {
  SearchSettings search = settings.search;
  search.max_bytes = std::min(search.max_bytes, kGraphBytesPerSimulation * settings.simulations);
  search.only_sensible_moves = true;
  return search;
}

int sample_index(const std::vector<float>& probabilities, Random& random) {
  double left = random.uniform();
  int index = static_cast<int>(std::ranges::max_element(probabilities) - probabilities.begin());
  for (int next = 0; next < std::ssize(probabilities) && left > 0; ++next) {
    left -= probabilities[next];
    if (left <= 0) index = next;
  }
  return index;
}

}  // namespace

SelfPlayGame::SelfPlayGame(const Rules& rules, const SelfPlaySettings& settings)
    : settings_(settings), search_(rules, search_settings(settings)), position_(rules) {}

void SelfPlayGame::start(std::uint64_t seed) {
  random_ = Random(seed);
  search_.reset(random_());
  const Rules rules = position_.rules();
  const OpeningSettings& wanted = settings_.openings;
  openings_.clear();
  imbalances_.clear();
  if (random_.chance(wanted.empty_share)) {
    begin_from(Position(rules));
    return;
  }
  for (int candidate = 0; candidate < wanted.candidates; ++candidate) {
    const int stones = random_.between(wanted.fewest_stones, wanted.most_stones);
    openings_.push_back(random_opening(rules, stones, random_));
  }
}

void SelfPlayGame::begin_from(const Position& opening) {
  position_ = opening;
  record_ = {};
  record_.moves = opening.move_list();
  search_.start(position_, settings_.simulations);
}

bool SelfPlayGame::is_over() const {
  return position_.is_over() ||
         (position_.move_count() >= settings_.max_stones && !record_.searches.empty());
}

bool SelfPlayGame::request(Leaf& leaf) {
  if (!openings_.empty()) {
    leaf = {observe(openings_[imbalances_.size()]), {}};
    return true;
  }
  while (!is_over()) {
    if (search_.finished()) {
      make_move();
      continue;
    }
    ++simulations_;
    if (search_.simulate(leaf) == Search::Step::NeedsNet) return true;
  }
  return false;
}

void SelfPlayGame::receive(const Evaluation& evaluation) {
  if (openings_.empty()) {
    search_.supply(evaluation);
    return;
  }
  imbalances_.push_back(std::abs(evaluation.value));
  if (imbalances_.size() < openings_.size()) return;
  begin_from(openings_[std::ranges::min_element(imbalances_) - imbalances_.begin()]);
  openings_.clear();
}

void SelfPlayGame::prefetch(int stage) const {
  if (stage == 0) {
    __builtin_prefetch(&settings_.max_stones);
    __builtin_prefetch(position_.moves().data());
    __builtin_prefetch(&simulations_);
    __builtin_prefetch(&openings_);
  }
  search_.prefetch(stage);
}

void SelfPlayGame::record_search(const std::vector<float>& policy) {
  const std::span<const Edge> edges = search_.root_edges();
  const auto begin = static_cast<std::uint32_t>(record_.policies.size());
  const float least = std::min(kMinShare, policy.empty() ? 0 : std::ranges::max(policy));
  for (std::size_t index = 0; index < policy.size(); ++index) {
    if (policy[index] < least) continue;
    record_.policies.push_back(
        {edges[index].move, static_cast<std::uint16_t>(std::lround(policy[index] * kWholeShare))});
  }
  record_.searches.push_back({searched_value(search_.root(), edges, policy), begin,
                              static_cast<std::uint32_t>(record_.policies.size()) - begin});
}

void SelfPlayGame::make_move() {
  const std::span<const Edge> edges = search_.root_edges();
  const std::vector<float> policy = policy_target(search_.root(), edges, settings_.search.root);
  // The Gumbel root's own choice is already a sample.
  const bool samples = settings_.search.root != RootPolicy::Gumbel && !policy.empty() &&
                       std::ssize(record_.searches) < settings_.sampled_moves;
  const Point move = samples ? edges[sample_index(policy, random_)].move : search_.best_edge().move;
  record_search(policy);
  position_.play(move);
  record_.moves.push_back(move);
  record_.result = position_.result();
  if (!is_over()) search_.start(position_, settings_.simulations);
}

}  // namespace tengen
