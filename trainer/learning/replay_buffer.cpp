#include "trainer/learning/replay_buffer.h"

#include <algorithm>
#include <utility>

#include "search/tactics/settle.h"
#include "selfplay/targets.h"

namespace tengen {
namespace {

// The lambda of the short-term value, which so looks about two and a half stones ahead.
constexpr float kShortTermLambda = 0.6F;

}  // namespace

void ReplayBuffer::add(int generation, std::vector<GameRecord> games) {
  for (GameRecord& game : games) {
    const auto number = static_cast<std::uint32_t>(first_game_ + games_.size());
    const std::vector<float> short_term = value_targets(start_.rules(), game, kShortTermLambda);
    std::uint16_t search = 0;
    for (const float value : value_targets(start_.rules(), game, settings_.result_weight)) {
      Slot& slot = positions_.emplace_back();
      slot.game = number;
      slot.value = value;
      slot.short_term_value = short_term[search];
      slot.search = search++;
    }
    auto packed = start_.rules().has_mechanics()
                      ? std::make_unique<PackedGame>(start_.rules(), game)
                      : nullptr;
    games_.push_back(
        {generation, std::exchange(end_, end_ + search), std::move(game), std::move(packed)});
  }
}

double ReplayBuffer::wanted(std::int64_t total_positions) const {
  return std::min<double>(settings_.share * static_cast<double>(total_positions),
                          settings_.most_positions);
}

void ReplayBuffer::trim(std::int64_t total_positions) {
  const double least = wanted(total_positions);
  while (true) {
    const auto next = std::ranges::upper_bound(games_, first_generation(), {}, &Entry::generation);
    if (next == games_.end() || static_cast<double>(end_ - next->first_position) < least) return;
    while (positions() > end_ - next->first_position) positions_.pop_front();
    first_game_ += static_cast<std::uint32_t>(next - games_.begin());
    games_.erase(games_.begin(), next);
  }
}

Sample ReplayBuffer::sample(Random& random) const {
  while (true) {
    const Slot& slot = positions_[random.below(static_cast<int>(positions()))];
    const int symmetry = random.below(Symmetry::count(start_.rules()));
    if (random.chance(settings_.settled_weight) || !is_settled(slot))
      return sample_of(slot, Symmetry(start_.rules(), symmetry));
  }
}

std::span<const Point> ReplayBuffer::moves_before(const Slot& slot) const {
  const GameRecord& game = entry_of(slot).record;
  return std::span(game.moves).first(game.opening_length() + slot.search);
}

Position ReplayBuffer::position_after(std::span<const Point> moves,
                                      const Symmetry& symmetry) const {
  Position position = start_;
  for (const Point move : moves) position.play(symmetry(move));
  return position;
}

Observation ReplayBuffer::observation_after(std::span<const Point> moves,
                                            const Symmetry& symmetry) const {
  if (has_phases(start_.rules())) return observe(position_after(moves, symmetry));
  // The stones are all that there is to see, and replaying the game would be half of the work.
  Observation observation;
  for (std::size_t move = 0; move < moves.size(); ++move)
    ((moves.size() - move) % 2 == 0 ? observation.own : observation.opponent)
        .insert(symmetry(moves[move]));
  return observation;
}

bool ReplayBuffer::is_settled(const Slot& slot) const {
  if (const auto& packed = entry_of(slot).packed) return packed->is_forced(slot.search);
  Tactics tactics = slot.tactics.load(std::memory_order_relaxed);
  if (tactics == Tactics::Unknown) {
    // A search with a node limit may differ between symmetries, so it is always of the game as
    // played.
    VcfSolver vcf;
    const Position position = position_after(moves_before(slot), Symmetry(start_.rules(), 0));
    tactics = settle(position, vcf).only_move ? Tactics::Settled : Tactics::Open;
    slot.tactics.store(tactics, std::memory_order_relaxed);
  }
  return tactics == Tactics::Settled;
}

Sample ReplayBuffer::sample_of(const Slot& slot, const Symmetry& symmetry) const {
  const GameRecord& game = entry_of(slot).record;
  const std::span<const PolicyEntry> policy = game.policy(slot.search);
  float total = 0;
  for (const PolicyEntry& entry : policy) total += static_cast<float>(entry.share);
  const std::span<const Point> played = moves_before(slot);
  const PackedGame* const packed = entry_of(slot).packed.get();
  Sample sample{
      .observation = packed != nullptr ? Observation() : observation_after(played, symmetry),
      .policy = {},
      .value = slot.value,
      .short_term_value = slot.short_term_value,
      .optimism = settings_.optimism};
  if (packed != nullptr) packed->unpack(slot.search, start_.rules(), symmetry, sample);
  sample.policy.reserve(policy.size());
  for (const PolicyEntry& entry : policy)
    sample.policy.emplace_back(symmetry.of_move(entry.move),
                               static_cast<float>(entry.share) / total);
  sample.continuation.assign(game.moves.begin() + std::ssize(played), game.moves.end());
  for (Point& move : sample.continuation) move = symmetry.of_move(move);
  return sample;
}

}  // namespace tengen
